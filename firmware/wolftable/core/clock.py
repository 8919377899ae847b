"""Time, in whole microseconds."""

import time
from typing import Protocol

MILLISECOND = 1_000
SECOND = 1_000_000
NEVER = 1 << 62


def whole_seconds(duration: int) -> int:
    """A duration in seconds, rounded up as a countdown shows it."""
    return -(-duration // SECOND)


class Clock(Protocol):
    def now(self) -> int: ...

    def sleep_until(self, moment: int) -> None:
        """Returns at once if the moment has passed."""


class WallClock:
    """Real time, counted from when the clock was made."""

    def __init__(self) -> None:
        self._start = time.monotonic_ns()

    def now(self) -> int:
        return (time.monotonic_ns() - self._start) // 1_000

    def sleep_until(self, moment: int) -> None:
        if (wait := moment - self.now()) > 0:
            time.sleep(wait / SECOND)


class VirtualClock:
    """Simulated time, which passes only when somebody sleeps."""

    __slots__ = ("time",)

    def __init__(self) -> None:
        self.time = 0

    def now(self) -> int:
        return self.time

    def sleep_until(self, moment: int) -> None:
        if moment > self.time:
            self.time = moment
