"""Goes round the watched readers, powering one tag at a time, or two that lie far apart."""

from collections import defaultdict, deque

from wolftable.core.clock import NEVER, SECOND, Clock
from wolftable.hardware.drivers.event_queue import Report, Tally
from wolftable.hardware.drivers.readers.card_tracker import Lookout, Remedy
from wolftable.hardware.drivers.readers.hub import Condition, Hub
from wolftable.hardware.drivers.readers.iso14443 import POWER_UP, Found, identify
from wolftable.hardware.drivers.readers.poll_schedule import Rota
from wolftable.hardware.drivers.readers.rc522 import Miss
from wolftable.hardware.drivers.readers.recovery import Upkeep
from wolftable.hardware.drivers.tasks import Steps, Task
from wolftable.hardware.events import Fault, Sight, Trouble, Watch
from wolftable_wiring.build import MOST_FIELDS, Build

ROLL_CALL_EVERY = 2 * SECOND
LULL = 30 * SECOND
"""A locked-up reader looks just like an empty one, so a lull this long is used for a reset."""


class Scanner:
    """Stepped like a `Task`."""

    def __init__(
        self, hub: Hub, upkeep: Upkeep, build: Build, clock: Clock, report: Report
    ) -> None:
        self._hub, self._upkeep, self._clock, self._report = hub, upkeep, clock, report
        self._fields = min(build.fields, MOST_FIELDS)
        self._too_close = {
            pod: {pod, *(other for other in hub.pods if build.are_neighbours(pod, other))}
            for pod in hub.pods
        }
        self._lookouts = [Lookout(pod, report) for pod in hub.pods]
        self._watch = Watch()
        self._visits: dict[int, Task] = {}
        self._jobs = deque([Task(hub.start())])
        self._overlaps: defaultdict[Trouble, Tally] = defaultdict(
            lambda: Tally(times=3, within_seconds=20, apart=SECOND // 4)
        )
        self._roll_call_at = self._stirred_at = 0
        self.rota = Rota(hub.pods)
        self.due = 0

    def watch(self, watch: Watch) -> None:
        if watch.pods != self._watch.pods:
            now = self._clock.now()
            self.rota.watch([o for o in self._lookouts if o.pod in watch.pods], now)
            self.due, self._stirred_at = min(self.due, now), now
        self._watch, self.rota.is_restful = watch, watch.in_play

    def interrupt(self, job: Steps[None]) -> None:
        """Gives a job all the readers to itself, once the visits under way have ended."""
        self._jobs.append(Task(self._blinded_by(job)))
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
        """Gives the moment at which another might start."""
        now = self._clock.now()
        barred = {near for pod in self._visits for near in self._too_close[pod]}
        if (lookout := self.rota.pick(barred, now)) is None:
            return self.rota.next_chance
        visit = Task(self._visit(lookout))
        visit.step()
        if not visit.done:
            self._visits[lookout.pod] = visit
        return now if len(self._visits) < self._fields else NEVER

    def _visit(self, lookout: Lookout) -> Steps[None]:
        hub, clock, rota, pod = self._hub, self._clock, self.rota, lookout.pod
        self._upkeep.prepare(pod)
        hub.field_on(pod)
        began = clock.now()
        found: Found = Miss.SILENCE
        if (condition := hub.check(pod)) is Condition.SOUND:
            yield began + POWER_UP
            known = None if rota.is_due_a_full_read(pod) else lookout.glimpse
            found = yield from identify(hub.chip, known, lookout.calls(began))
            if lookout.is_news(found):  # A reader that failed meanwhile would have said the same.
                condition = hub.check(pod)
        hub.field_off(pod)
        rota.rests_until[pod] = clock.now() + POWER_UP
        if pod in rota.watched:
            if condition is Condition.SOUND:
                self._conclude(lookout, found, began)
            else:
                self._nurse(lookout, condition)
            rota.book(lookout)
            rota.tick_off(pod, excused=self._upkeep.ailing)

    def _conclude(self, lookout: Lookout, found: Found, began: int) -> None:
        now, pod = self._clock.now(), lookout.pod
        if pod in self._upkeep.ailing:
            self._upkeep.discharge(pod)
        rival, sight = None, lookout.sight
        if lookout.is_news(found):
            lookout.bad_wiring = self._hub.glitches[pod].lately(now)
            if isinstance(found, bytes):
                rival = self._rival_for(found, lookout, now)
        lookout.see(found, began, now, disputed=rival is not None)
        if rival is not None:  # The card may have moved since, so look there and then here again.
            self.rota.hurry(rival, now - 1)
            self.rota.hurry(lookout, now)
        patience = self._watch.patience
        if lookout.sight is not sight:
            self._stirred_at = now
        if patience is not None and lookout.has_outwaited(patience, now):
            self._try_next_remedy(lookout, now)
        elif sight is Sight.EMPTY and now - self._stirred_at > LULL:
            self._stirred_at = now
            if not self._report.has(Fault.MUX_ADDRESS_OPEN):
                self.interrupt(self._hard_reset())

    def _rival_for(self, uid: bytes, lookout: Lookout, now: int) -> Lookout | None:
        """Another reader that saw this card at its last visit."""
        others = (other for other in self.rota.watched.values() if other is not lookout)
        rival = next((other for other in others if other.glimpse == uid), None)
        if rival is None:
            if uid != lookout.glimpse:
                self._ask_the_neighbours(lookout.pod, now)
        elif lookout.last_uid == uid and lookout.seen_at < rival.seen_at:  # Here, there, here.
            self._note_overlap(lookout.pod, rival.pod, now)
        return rival

    def _note_overlap(self, one: int, other: int, now: int) -> None:
        """A card slid across the table overlaps two readers too, but not time after time."""
        trouble = Trouble(Fault.NEIGHBOUR_READ, tuple(sorted((one, other))))
        overlaps = self._overlaps[trouble]
        overlaps.add(now)
        if overlaps.recurs(now):
            self._report.flag(trouble)

    def _ask_the_neighbours(self, pod: int, now: int) -> None:
        """A new card may really lie next door, so empty neighbours go before the second read."""
        for near in self._too_close[pod] - {pod}:
            if (neighbour := self.rota.watched.get(near)) and neighbour.sight is not Sight.CARD:
                self.rota.hurry(neighbour, now - 1)

    def _try_next_remedy(self, lookout: Lookout, now: int) -> None:
        if lookout.remedy is Remedy.NOTHING:
            self.rota.rests_until[lookout.pod] = self._upkeep.reset(lookout.pod)
            lookout.note_remedy(Remedy.SOFT_RESET, now)
        elif lookout.remedy is Remedy.HARD_RESET or self._report.has(Fault.MUX_ADDRESS_OPEN):
            lookout.give_up(now)  # With an address wire open, a reset would cost the good marks.
        elif not self._jobs:
            self.interrupt(self._hard_reset())

    def _hard_reset(self) -> Steps[None]:
        """One reset serves every pod whose card is missing."""
        missing = [lookout for lookout in self.rota.watched.values() if lookout.may_be_deaf]
        yield from self._hub.hard_reset()
        for lookout in missing:
            if lookout.pod in self.rota.watched:
                lookout.note_remedy(Remedy.HARD_RESET, self._clock.now())
                self.rota.book(lookout)

    def _nurse(self, lookout: Lookout, condition: Condition) -> None:
        now, pod = self._clock.now(), lookout.pod
        never_answered = condition is Condition.SILENT and self._hub.version(pod) is None
        lookout.fail(now, for_certain=never_answered)
        dead = lookout.sight is Sight.DEAD
        self.rota.rests_until[pod] = self._upkeep.treat(pod, condition, dead=dead)
        # A mark that is lost while an address wire is open cannot be put back with any trust.
        unmarked = condition is Condition.BLANK and self._report.has(Fault.MUX_ADDRESS_OPEN)
        if unmarked or (self._hub.confused and now >= self._roll_call_at):
            self._roll_call_at = now + ROLL_CALL_EVERY
            self.interrupt(self._hub.roll_call())

    def _blinded_by(self, job: Steps[None]) -> Steps[None]:
        yield from job
        for lookout in self.rota.watched.values():
            lookout.interrupt()
