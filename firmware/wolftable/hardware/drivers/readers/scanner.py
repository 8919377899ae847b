"""Goes round the watched readers, powering one tag at a time, or two that lie far apart."""

from collections import defaultdict, deque

from wolftable.core.clock import NEVER, SECOND, Clock
from wolftable.hardware.drivers.event_queue import EventQueue, RecentCount
from wolftable.hardware.drivers.readers.card_tracker import CardTracker, Reset
from wolftable.hardware.drivers.readers.hub import ChipStatus, ReaderHub
from wolftable.hardware.drivers.readers.iso14443 import POWER_UP, Found, identify, wake
from wolftable.hardware.drivers.readers.poll_schedule import PollSchedule
from wolftable.hardware.drivers.readers.rc522 import Miss
from wolftable.hardware.drivers.readers.recovery import ReaderRecovery
from wolftable.hardware.drivers.tasks import Steps, Task
from wolftable.hardware.events import Fault, ReaderState, Trouble, Watch
from wolftable_wiring.build import MOST_FIELDS, Build

VERIFY_EVERY = 2 * SECOND
LULL = 30 * SECOND
"""How long nothing must change before a reset. A locked-up reader looks like an empty one."""


class Scanner:
    """Runs the visits to the readers, and jobs that need them all. It is stepped like a `Task`."""

    def __init__(
        self,
        hub: ReaderHub,
        recovery: ReaderRecovery,
        build: Build,
        clock: Clock,
        events: EventQueue,
    ) -> None:
        self._hub, self._recovery, self._clock, self._events = hub, recovery, clock, events
        self._fields = min(build.fields, MOST_FIELDS)
        self._too_close = {
            pod: {pod, *(other for other in hub.pods if build.are_neighbours(pod, other))}
            for pod in hub.pods
        }
        self._trackers = [CardTracker(pod, events) for pod in hub.pods]
        self._watch = Watch()
        self._visits: dict[int, Task] = {}
        self._jobs = deque([Task(hub.start())])
        self._overlaps: defaultdict[Trouble, RecentCount] = defaultdict(
            lambda: RecentCount(times=3, within_seconds=20, apart=SECOND // 4)
        )
        self._verify_at = self._changed_at = 0
        self.schedule = PollSchedule(hub.pods, self._fields)
        self.due = 0

    def watch(self, watch: Watch) -> None:
        if watch.pods != self._watch.pods:
            now = self._clock.now()
            self.schedule.watch([o for o in self._trackers if o.pod in watch.pods], now)
            self.due, self._changed_at = min(self.due, now), now
        self._watch, self.schedule.is_restful = watch, watch.in_play

    def interrupt(self, job: Steps[None]) -> None:
        """Gives a job all the readers to itself, once the visits under way have ended."""
        self._jobs.append(Task(self._then_start_afresh(job)))
        self.due = min(self.due, self._clock.now())

    def step(self) -> None:
        now, visits = self._clock.now(), self._visits
        for pod, visit in visits.items():
            if visit.due <= now:
                self._hub.select(pod)
                visit.step()
                if visit.done:
                    del visits[pod]
                break
        due = NEVER
        if self._jobs:
            due = NEVER if visits else self._step_job()
        elif len(visits) < self._fields:
            due = self._start_a_visit()
        for visit in visits.values():
            if visit.due < due:
                due = visit.due
        self.due = due

    def _step_job(self) -> int:
        job = self._jobs[0]
        if job.due <= self._clock.now():
            job.step()
        if job.done:
            self._jobs.popleft()
            return self._clock.now()
        return job.due

    def _start_a_visit(self) -> int:
        """Starts a visit if one is due, and gives the moment at which another might start."""
        now = self._clock.now()
        barred = {near for pod in self._visits for near in self._too_close[pod]}
        if (tracker := self.schedule.pick(barred, now)) is None:
            return self.schedule.next_chance
        visit = Task(self._visit(tracker))
        visit.step()
        if not visit.done:
            self._visits[tracker.pod] = visit
        return now if len(self._visits) < self._fields else NEVER

    def _visit(self, tracker: CardTracker) -> Steps[None]:
        hub, clock, schedule, pod = self._hub, self._clock, self.schedule, tracker.pod
        self._recovery.prepare(pod)
        hub.field_on(pod)
        began = clock.now()
        found: Found = Miss.SILENCE
        if (status := hub.check(pod)) is ChipStatus.OK:
            yield began + POWER_UP
            found = yield from self._read(tracker, began)
            if tracker.is_news(found):  # A reader that failed meanwhile would have said the same.
                status = hub.check(pod)
        hub.field_off(pod)
        schedule.rests_until[pod] = clock.now() + POWER_UP
        if pod in schedule.watched:
            if status is ChipStatus.OK:
                self._conclude(tracker, found, began)
            else:
                self._handle_failure(tracker, status)
            schedule.note_urgency(tracker)
            schedule.note_visit(pod, self._recovery.failing, clock.now())

    def _read(self, tracker: CardTracker, began: int) -> Steps[Found]:
        chip, schedule, calls = self._hub.chip, self.schedule, tracker.calls(began)
        if tracker.visit_uid and schedule.is_a_call_enough(tracker):
            answer = yield from wake(chip, calls)
            if isinstance(answer, bytes):
                return tracker.visit_uid
            if answer is Miss.SILENCE:
                return answer
        known = None if schedule.is_due_a_full_read(tracker.pod) else tracker.visit_uid
        found = yield from identify(chip, known, calls)
        if found == known:
            schedule.note_confirmation(self._clock.now() - began)
        return found

    def _conclude(self, tracker: CardTracker, found: Found, began: int) -> None:
        now, pod = self._clock.now(), tracker.pod
        if pod in self._recovery.failing:
            self._recovery.note_recovery(pod)
        rival, state = None, tracker.state
        if tracker.is_news(found):
            tracker.bad_wiring = self._hub.glitches[pod].lately(now)
            if isinstance(found, bytes):
                rival = self._rival_for(found, tracker, now)
        tracker.see(found, began, now, disputed=rival is not None)
        if rival is not None:  # The card may have moved since, so look there and then here again.
            self.schedule.hurry(rival, now - 1)
            self.schedule.hurry(tracker, now)
        patience = self._watch.patience
        if tracker.state is not state:
            self._changed_at = now
        if patience is not None and tracker.is_overdue(patience, now):
            self._try_next_reset(tracker, now)
        elif self._watch.in_play and tracker.may_be_a_look(now):
            self.schedule.follow_a_lift(tracker, now)
        elif state is ReaderState.EMPTY and now - self._changed_at > LULL:
            self._changed_at = now
            if not self._events.has(Fault.MUX_ADDRESS_OPEN):
                self.interrupt(self._hard_reset())

    def _rival_for(self, uid: bytes, tracker: CardTracker, now: int) -> CardTracker | None:
        """Another reader that saw this card at its last visit."""
        others = (other for other in self.schedule.watched.values() if other is not tracker)
        rival = next((other for other in others if other.visit_uid == uid), None)
        if rival is None:
            if uid != tracker.visit_uid:
                self._ask_the_neighbours(tracker.pod, now)
        elif tracker.last_uid == uid and tracker.seen_at < rival.seen_at:  # Here, there, here.
            self._note_overlap(tracker.pod, rival.pod, now)
        return rival

    def _note_overlap(self, one: int, other: int, now: int) -> None:
        """Counts a card that two readers see. A slid card does that too, but not repeatedly."""
        trouble = Trouble(Fault.NEIGHBOUR_READ, tuple(sorted((one, other))))
        overlaps = self._overlaps[trouble]
        overlaps.add(now)
        if overlaps.recurs(now):
            self._events.flag(trouble)

    def _ask_the_neighbours(self, pod: int, now: int) -> None:
        """Has empty neighbours visited before the second read, in case the card lies on one."""
        for near in self._too_close[pod] - {pod}:
            if (
                neighbour := self.schedule.watched.get(near)
            ) and neighbour.state is not ReaderState.CARD:
                self.schedule.hurry(neighbour, now - 1)

    def _try_next_reset(self, tracker: CardTracker, now: int) -> None:
        if tracker.last_reset is Reset.NONE:
            self.schedule.rests_until[tracker.pod] = self._recovery.reset(tracker.pod)
            tracker.note_reset(Reset.SOFT, now)
        elif tracker.last_reset is Reset.HARD or self._events.has(Fault.MUX_ADDRESS_OPEN):
            tracker.give_up(now)  # With an address wire open, a reset would cost the good marks.
        elif not self._jobs:
            self.interrupt(self._hard_reset())

    def _hard_reset(self) -> Steps[None]:
        """Resets all the readers once, for every pod whose card is missing."""
        missing = [
            tracker for tracker in self.schedule.watched.values() if tracker.may_be_locked_up
        ]
        yield from self._hub.hard_reset()
        for tracker in missing:
            if tracker.pod in self.schedule.watched:
                tracker.note_reset(Reset.HARD, self._clock.now())
                self.schedule.note_urgency(tracker)

    def _handle_failure(self, tracker: CardTracker, status: ChipStatus) -> None:
        now, pod = self._clock.now(), tracker.pod
        never_answered = status is ChipStatus.SILENT and self._hub.version(pod) is None
        tracker.fail(now, for_certain=never_answered)
        dead = tracker.state is ReaderState.DEAD
        self.schedule.rests_until[pod] = self._recovery.handle_failure(pod, status, dead=dead)
        # A mark that is lost while an address wire is open cannot be put back with any trust.
        unmarked = status is ChipStatus.UNCONFIGURED and self._events.has(Fault.MUX_ADDRESS_OPEN)
        if unmarked or (self._hub.ambiguous and now >= self._verify_at):
            self._verify_at = now + VERIFY_EVERY
            self.interrupt(self._hub.verify_addresses())

    def _then_start_afresh(self, job: Steps[None]) -> Steps[None]:
        yield from job
        for tracker in self.schedule.watched.values():
            tracker.interrupt()
