"""The emulator's time: what work costs, and what is due to happen by itself."""

from collections.abc import Callable
from heapq import heappop, heappush
from itertools import count

from wolftable.core.clock import NEVER, Clock, VirtualClock

Alarm = Callable[[int], object]
"""A function that is given the moment it was set for, which may be a little in the past."""


class Timeline:
    """A clock with alarms. Those that are due run when the time is next asked for."""

    def __init__(self, clock: Clock) -> None:
        self.virtual = clock if isinstance(clock, VirtualClock) else None
        self._due = NEVER
        self._clock = clock
        self._alarms: list[tuple[int, int, Alarm]] = []
        self._order = count()

    def spend(self, cost: int) -> int:
        """The time after some work. Only a virtual clock is moved on by it."""
        virtual = self.virtual
        if virtual is None:
            now = self._clock.now()
        else:
            now = virtual.time = virtual.time + cost
        while now >= self._due:
            moment, _, alarm = heappop(self._alarms)
            self._due = self._alarms[0][0] if self._alarms else NEVER
            alarm(moment)
        return now

    def catch_up(self) -> int:
        """The time, once everything due has happened."""
        return self.spend(0)

    def at(self, moment: int, alarm: Alarm) -> None:
        heappush(self._alarms, (moment, next(self._order), alarm))
        self._due = self._alarms[0][0]
