"""Decides which reader is visited next: each in turn, but sooner when a second visit is owed."""

from collections import deque
from collections.abc import Collection, Container, Sequence

from wolftable.core.clock import MILLISECOND, NEVER
from wolftable.hardware.drivers.readers.card_tracker import JOG, CardTracker

SHORTEST_ROUND = 30 * MILLISECOND
"""The least time between a pod's turns. Going faster would only warm the processor."""
RESTFUL_ROUND = 175 * MILLISECOND
"""The time between a resting card's turns: about what sixteen pods take, and enough for a look."""
LONGEST_WAIT = 230 * MILLISECOND
"""How long a pod may wait before it goes ahead of a second read of another's new card."""


class PollSchedule:
    """The order and the times of visits to the watched readers."""

    def __init__(self, pods: Collection[int]) -> None:
        self.watched: dict[int, CardTracker] = {}
        self.rests_until = dict.fromkeys(pods, 0)
        self.is_restful = False
        self.sweeps = 0
        self.next_chance = NEVER
        """When to ask again, after `pick` has found nobody."""
        self._queue: deque[int] = deque()
        self._hurried: set[int] = set()
        self._unswept: set[int] = set()
        self._last_turn = dict.fromkeys(pods, 0)
        self._full_reads: deque[int] = deque()

    def watch(self, trackers: Sequence[CardTracker], now: int) -> None:
        for tracker in trackers:
            if tracker.pod not in self.watched:
                tracker.begin()
                self._last_turn[tracker.pod] = now - SHORTEST_ROUND
        self.watched = {tracker.pod: tracker for tracker in trackers}
        self._queue = deque(sorted(self.watched, key=self._last_turn.__getitem__))
        self._hurried &= self.watched.keys()
        self._unswept = set(self.watched)
        self._full_reads = deque(self.watched)

    def is_due_a_full_read(self, pod: int) -> bool:
        """Whether it is this sweep's pod to read in full. A quick read can miss a card on top."""
        return bool(self._full_reads) and self._full_reads[0] == pod

    def pick(self, barred: Container[int], now: int) -> CardTracker | None:
        self.next_chance = NEVER
        return (self._hurried and self._out_of_turn(barred, now)) or self._in_turn(barred, now)

    def note_urgency(self, tracker: CardTracker) -> None:
        """Takes note of whether the pod wants a second visit."""
        if tracker.hurry_at == NEVER:
            self._hurried.discard(tracker.pod)
        else:
            self._hurried.add(tracker.pod)

    def hurry(self, tracker: CardTracker, moment: int) -> None:
        tracker.hurry_at = min(tracker.hurry_at, moment)
        self.note_urgency(tracker)

    def note_visit(self, pod: int, excused: set[int]) -> None:
        self._unswept.discard(pod)
        if self._unswept <= excused:
            self._unswept = set(self.watched)
            self._full_reads.rotate()
            self.sweeps += 1

    def _in_turn(self, barred: Container[int], now: int) -> CardTracker | None:
        for pod in self._queue:
            if pod not in barred and self._is_free(pod, self._next_turn(pod), now):
                self._queue.remove(pod)
                self._queue.append(pod)
                self._last_turn[pod] = now
                return self.watched[pod]
        return None

    def _next_turn(self, pod: int) -> int:
        rests = self.is_restful and self.watched[pod].is_at_rest
        return self._last_turn[pod] + (RESTFUL_ROUND if rests else SHORTEST_ROUND)

    def _out_of_turn(self, barred: Container[int], now: int) -> CardTracker | None:
        """The most urgent second visit, unless another pod's first visit is as urgent."""
        longest_wait_began = min(
            (
                max(self._last_turn[pod], self.rests_until[pod])
                for pod, tracker in self.watched.items()
                if not tracker.may_be_lifted
            ),
            default=NEVER,
        )
        ready = []
        for pod in self._hurried:
            tracker = self.watched[pod]
            if tracker.may_be_lifted:
                may_go = tracker.seen_at + JOG < longest_wait_began
            else:
                may_go = now - longest_wait_began < LONGEST_WAIT
            if may_go and pod not in barred and self._is_free(pod, tracker.hurry_at, now):
                ready.append((not tracker.may_be_lifted, tracker.hurry_at, pod))
        return self.watched[min(ready)[-1]] if ready else None

    def _is_free(self, pod: int, earliest: int, now: int) -> bool:
        moment = max(earliest, self.rests_until[pod])
        if now < moment < self.next_chance:
            self.next_chance = moment
        return moment <= now
