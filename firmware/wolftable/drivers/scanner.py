"""Goes round the watched readers, powering one tag at a time, or two that lie far apart."""

from collections import defaultdict, deque

from wolftable.clock import MILLISECOND, NEVER, SECOND, Clock
from wolftable.drivers.hub import Condition, Hub
from wolftable.drivers.iso14443 import POWER_UP, Found, identify
from wolftable.drivers.lookout import Lookout, Remedy
from wolftable.drivers.rc522 import Miss
from wolftable.drivers.report import Report, Tally
from wolftable.drivers.tasks import Steps, Task
from wolftable.drivers.upkeep import Upkeep
from wolftable.sensed import Fault, Sight, Trouble, Watch
from wolftable_wiring.build import Build

SHORTEST_ROUND = 30 * MILLISECOND
"""With few pods to watch, going round faster would only warm the processor."""
NEGLECT = 230 * MILLISECOND
"""A pod that has waited this long goes before any second look, so that no lift slips through."""
ROLL_CALL_EVERY = 2 * SECOND


class Scanner:
    """Stepped like a `Task`."""

    def __init__(
        self, hub: Hub, upkeep: Upkeep, build: Build, clock: Clock, report: Report
    ) -> None:
        self._hub, self._upkeep, self._clock, self._report = hub, upkeep, clock, report
        self._fields = min(build.fields, 2)
        self._too_close = {
            pod: {pod, *(other for other in hub.pods if build.are_neighbours(pod, other))}
            for pod in hub.pods
        }
        self._lookouts = {pod: Lookout(pod, report) for pod in hub.pods}
        self._watch = Watch()
        self._watched: list[Lookout] = []
        self._queue: deque[int] = deque()
        self._hurried: dict[int, Lookout] = {}
        self._unswept: set[int] = set()
        self._last_turn = dict.fromkeys(hub.pods, 0)
        self._rests_until = dict.fromkeys(hub.pods, 0)
        self._visits: dict[int, Task] = {}
        self._jobs: deque[Task] = deque([Task(hub.start())])
        self._overlaps: defaultdict[tuple[int, ...], Tally] = defaultdict(lambda: Tally(3, 60))
        self._seen_at = dict.fromkeys(hub.pods, 0)
        self._claims: dict[int, tuple[bytes, int]] = {}
        self._roll_call_at = 0
        self.sweeps = 0
        self.due = 0

    def watch(self, watch: Watch) -> None:
        now = self._clock.now()
        if watch.pods != self._watch.pods:
            self._watched = [self._lookouts[pod] for pod in self._hub.pods if pod in watch.pods]
            pods = [lookout.pod for lookout in self._watched]
            for pod in set(pods) - self._watch.pods:
                self._lookouts[pod].begin()
                self._last_turn[pod] = now - SHORTEST_ROUND
            self._queue = deque(sorted(pods, key=self._last_turn.__getitem__))
            self._hurried = {pod: self._hurried[pod] for pod in pods if pod in self._hurried}
            self._unswept = set(pods)
            self.due = min(self.due, now)
        self._watch = watch

    def interrupt(self, job: Steps[None]) -> None:
        """Gives a job all the readers to itself, once the visits under way have ended."""
        self._jobs.append(Task(self._blinded_by(job)))
        self.due = min(self.due, self._clock.now())

    def step(self) -> None:
        now = self._clock.now()
        for pod, visit in self._visits.items():
            if visit.due <= now:
                self._hub.select(pod)
                visit.step()
                if visit.done:
                    del self._visits[pod]
                break
        self.due = NEVER
        if not self._jobs:
            if len(self._visits) < self._fields:
                self._start_a_visit()
        elif not self._visits:
            self._step_job()
        for visit in self._visits.values():
            if visit.due < self.due:
                self.due = visit.due

    def _step_job(self) -> None:
        job = self._jobs[0]
        if job.due <= self._clock.now():
            job.step()
        self.due = job.due
        if job.done:
            self._jobs.popleft()
            self.due = self._clock.now()

    def _start_a_visit(self) -> None:
        now = self._clock.now()
        barred = {near for pod in self._visits for near in self._too_close[pod]}
        pod = self._out_of_turn(barred, now)
        if pod is None:
            pod = self._in_turn(barred, now)
        if pod is not None:
            self._visits[pod] = visit = Task(self._visit(self._lookouts[pod]))
            visit.step()
            self.due = now if len(self._visits) < self._fields else NEVER

    def _out_of_turn(self, barred: set[int], now: int) -> int | None:
        """The pod that most needs a second look. A missing card goes before a new one."""
        if not self._hurried:
            return None
        others_wait = any(
            now - max(self._last_turn[pod], self._rests_until[pod]) > NEGLECT for pod in self._queue
        )
        ready = []
        for pod, lookout in self._hurried.items():
            lifted = lookout.sight is Sight.CARD and lookout.missing_since is not None
            if pod not in barred and (not others_wait or (lifted and not lookout.doubted)):
                moment = max(lookout.hurry_at, self._rests_until[pod])
                if moment <= now:
                    ready.append((not lifted, moment, pod))
                self.due = min(self.due, moment)
        return min(ready)[-1] if ready else None

    def _in_turn(self, barred: set[int], now: int) -> int | None:
        for pod in self._queue:
            if pod not in barred:
                moment = max(self._last_turn[pod] + SHORTEST_ROUND, self._rests_until[pod])
                if moment <= now:
                    self._queue.remove(pod)
                    self._queue.append(pod)
                    self._last_turn[pod] = now
                    return pod
                self.due = min(self.due, moment)
        return None

    def _visit(self, lookout: Lookout) -> Steps[None]:
        hub, clock, pod = self._hub, self._clock, lookout.pod
        self._upkeep.prepare(pod)
        hub.field_on(pod)
        began = clock.now()
        found: Found = Miss.SILENCE
        if (condition := hub.check(pod)) is Condition.SOUND:
            yield began + POWER_UP
            known = None if self._is_due_a_full_read(lookout) else lookout.glimpse
            found = yield from identify(hub.chip, known, lookout.calls(began))
            if lookout.is_news(found):  # A reader that failed meanwhile would have said the same.
                condition = hub.check(pod)
        hub.field_off(pod)
        self._rests_until[pod] = clock.now() + POWER_UP
        if pod in self._watch.pods:
            if condition is Condition.SOUND:
                self._conclude(lookout, found, began)
            else:
                self._nurse(lookout, condition)
            self._book_next(lookout)

    def _is_due_a_full_read(self, lookout: Lookout) -> bool:
        """Confirming can overlook a card on top, so one pod in each sweep is read in full."""
        watched = self._watched
        return bool(watched) and lookout is watched[self.sweeps % len(watched)]

    def _conclude(self, lookout: Lookout, found: Found, began: int) -> None:
        now, pod = self._clock.now(), lookout.pod
        if pod in self._upkeep.ailing:
            self._upkeep.discharge(pod)
        lookout.doubted = self._hub.glitches[pod].lately(now)
        disputed = False
        if isinstance(found, bytes):
            self._seen_at[pod] = now
            disputed = lookout.is_news(found) and self._is_disputed(pod, found, now)
        lookout.see(found, began, now, disputed=disputed)
        patience = self._watch.patience
        if patience is not None and lookout.has_outwaited(patience, now):
            self._try_next_remedy(lookout, now)

    def _is_disputed(self, pod: int, uid: bytes, now: int) -> bool:
        """Whether another reader saw this card at its last visit. It may have moved since."""
        rival = next((o for o in self._watched if o.glimpse == uid and o.pod != pod), None)
        claimed, claimed_at = self._claims.get(pod, (None, 0))
        self._claims[pod] = uid, now
        if rival is None:
            return False
        if claimed == uid and claimed_at < self._seen_at[rival.pod]:  # Here, there, and here again.
            pair = tuple(sorted((pod, rival.pod)))
            self._overlaps[pair].add(now)
            if self._overlaps[pair].recurs(now):
                self._report.flag(Trouble(Fault.NEIGHBOUR_READ, pair))
        else:
            rival.hurry_at, self._hurried[rival.pod] = now, rival
        return True

    def _try_next_remedy(self, lookout: Lookout, now: int) -> None:
        if lookout.remedy is Remedy.NOTHING:
            self._rests_until[lookout.pod] = self._upkeep.reset(lookout.pod)
            lookout.note_remedy(Remedy.SOFT_RESET, now)
        elif lookout.remedy is Remedy.HARD_RESET or self._report.has(Fault.MUX_ADDRESS_OPEN):
            lookout.give_up(now)  # With an address wire open, a reset would cost the good marks.
        elif not self._jobs:
            self.interrupt(self._hard_reset())

    def _hard_reset(self) -> Steps[None]:
        """One reset serves every pod whose card is missing."""
        missing = [o for o in self._watched if o.card and o.missing_since is not None]
        yield from self._hub.hard_reset()
        for lookout in missing:
            if lookout.sight is not Sight.GONE and lookout.pod in self._watch.pods:
                lookout.note_remedy(Remedy.HARD_RESET, self._clock.now())
                self._hurried[lookout.pod] = lookout

    def _nurse(self, lookout: Lookout, condition: Condition) -> None:
        now, pod = self._clock.now(), lookout.pod
        lookout.fail(now, at_once=condition is Condition.SILENT and self._hub.version(pod) is None)
        dead = lookout.sight is Sight.DEAD
        self._rests_until[pod] = self._upkeep.treat(pod, condition, dead=dead)
        if self._hub.confused and now >= self._roll_call_at:
            self._roll_call_at = now + ROLL_CALL_EVERY
            self.interrupt(self._hub.roll_call())

    def _book_next(self, lookout: Lookout) -> None:
        if lookout.hurry_at == NEVER:
            self._hurried.pop(lookout.pod, None)
        else:
            self._hurried[lookout.pod] = lookout
        self._unswept.discard(lookout.pod)
        if self._unswept <= self._upkeep.ailing:
            self._unswept = set(self._queue)
            self.sweeps += 1

    def _blinded_by(self, job: Steps[None]) -> Steps[None]:
        yield from job
        for lookout in self._watched:
            lookout.interrupt()
