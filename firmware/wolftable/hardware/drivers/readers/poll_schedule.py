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
SLOW_SWEEP = 200 * MILLISECOND
"""If confirming every card would take longer, the Pi is slow, and most visits are only a call."""
CONFIRM_EVERY = 8
"""Every so many sweeps it checks a card's UID, unless another pod is owed a visit."""
SLOW_LONGEST_WAIT = 500 * MILLISECOND
SLOW_LOOK_AGAIN = 90 * MILLISECOND
"""A slow Pi visits a lifted card's pod no more often, or the others would wait too long."""


class PollSchedule:
    """The order and the times of visits to the watched readers."""

    def __init__(self, pods: Collection[int], fields: int) -> None:
        self.watched: dict[int, CardTracker] = {}
        self.rests_until = dict.fromkeys(pods, 0)
        self.is_restful = False
        self.sweeps = 0
        self.last_sweep: int | None = None
        """How long the last whole sweep took."""
        self.is_slow = False
        self.next_chance = NEVER
        """When to ask again, after `pick` has found nobody."""
        self._queue: deque[int] = deque()
        self._hurried: set[int] = set()
        self._unswept: set[int] = set()
        self._last_turn = dict.fromkeys(pods, 0)
        self._full_reads: deque[int] = deque()
        self._fields = fields
        self._sweep_began = 0
        self._confirmations: deque[int] = deque(maxlen=8)
        """How long the last visits took that confirmed a card."""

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
        self._sweep_began = now

    def is_due_a_full_read(self, pod: int) -> bool:
        """Whether it is this sweep's pod to read in full. A quick read can miss a card on top."""
        return bool(self._full_reads) and self._full_reads[0] == pod

    def is_a_call_enough(self, tracker: CardTracker) -> bool:
        """Whether any answer will do for this visit. No hand swaps a card between two visits."""
        if not (self.is_slow and self.is_restful and tracker.has_just_read_its_card):
            return False
        is_its_turn = (self.sweeps + tracker.pod) % CONFIRM_EVERY == 0
        return bool(self._hurried) or not (is_its_turn or self.is_due_a_full_read(tracker.pod))

    def note_confirmation(self, duration: int) -> None:
        self._confirmations.append(duration)
        self.is_slow = min(self._confirmations) * len(self.watched) > SLOW_SWEEP * self._fields

    def pick(self, barred: Container[int], now: int) -> CardTracker | None:
        self.next_chance = NEVER
        return (self._hurried and self._out_of_turn(barred, now)) or self._in_turn(barred, now)

    def follow_a_lift(self, tracker: CardTracker, now: int) -> None:
        self.hurry(tracker, now + SLOW_LOOK_AGAIN * self.is_slow)

    def note_urgency(self, tracker: CardTracker) -> None:
        """Takes note of whether the pod wants a second visit."""
        if tracker.hurry_at == NEVER:
            self._hurried.discard(tracker.pod)
        else:
            self._hurried.add(tracker.pod)

    def hurry(self, tracker: CardTracker, moment: int) -> None:
        tracker.hurry_at = min(tracker.hurry_at, moment)
        self.note_urgency(tracker)

    def note_visit(self, pod: int, excused: set[int], now: int) -> None:
        self._unswept.discard(pod)
        if self._unswept <= excused:
            self._unswept = set(self.watched)
            self._full_reads.rotate()
            self.sweeps += 1
            self.last_sweep, self._sweep_began = now - self._sweep_began, now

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
                longest_wait = SLOW_LONGEST_WAIT if self.is_slow else LONGEST_WAIT
                may_go = now - longest_wait_began < longest_wait
            if may_go and pod not in barred and self._is_free(pod, tracker.hurry_at, now):
                ready.append((not tracker.may_be_lifted, tracker.hurry_at, pod))
        return self.watched[min(ready)[-1]] if ready else None

    def _is_free(self, pod: int, earliest: int, now: int) -> bool:
        moment = max(earliest, self.rests_until[pod])
        if now < moment < self.next_chance:
            self.next_chance = moment
        return moment <= now
