"""Where the drivers leave what they have sensed."""

from collections import deque
from dataclasses import replace

from wolftable.core.clock import SECOND
from wolftable.hardware.events import Fault, Sensed, Trouble


class EventQueue:
    def __init__(self) -> None:
        self.sensed: list[Sensed] = []
        self.troubles: list[Trouble] = []
        """The troubles that are present now, oldest first."""
        self.transient: set[Trouble] = set()

    def flag(self, trouble: Trouble, present: bool = True) -> None:
        """Tells of a trouble once when it begins, and once when it ends."""
        if present and trouble not in self.troubles:
            self.troubles.append(trouble)
            self.sensed.append(trouble)
        elif not present and trouble in self.troubles:
            self.troubles.remove(trouble)
            self.sensed.append(replace(trouble, mended=True))

    def flag_transient(self, trouble: Trouble) -> None:
        """Reports a trouble that is found only when it ends, such as a lock-up."""
        self.sensed += [trouble, replace(trouble, mended=True)]
        self.transient.add(trouble)

    def take(self) -> list[Sensed]:
        """Hands over what was sensed since the last call."""
        sensed = self.sensed.copy()
        self.sensed.clear()
        return sensed

    def has(self, fault: Fault) -> bool:
        return any(trouble.fault is fault for trouble in self.troubles)


class RecentCount:
    """Counts how often something has happened within a sliding window of time."""

    def __init__(self, times: int, within_seconds: int, apart: int = 0) -> None:
        """Counts occurrences that are less than `apart` apart as one."""
        self._apart = apart
        self._moments: deque[int] = deque(maxlen=times)
        self._window = within_seconds * SECOND

    def add(self, now: int) -> None:
        if not self._moments or now - self._moments[-1] >= self._apart:
            self._moments.append(now)

    def lately(self, now: int) -> bool:
        return bool(self._moments) and now - self._moments[-1] < self._window

    def recurs(self, now: int) -> bool:
        return len(self._moments) == self._moments.maxlen and now - self._moments[0] < self._window

    def clear(self) -> None:
        self._moments.clear()
