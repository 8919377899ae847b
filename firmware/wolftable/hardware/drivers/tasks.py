"""Work in slices. A driver is a generator that yields the moment at which it wants to go on."""

from collections.abc import Generator
from typing import TypeVar

from wolftable.core.clock import NEVER, Clock

T = TypeVar("T")

Steps = Generator[int, None, T]


class Task:
    __slots__ = ("_steps", "done", "due")

    def __init__(self, steps: Steps[None]) -> None:
        self._steps = steps
        self.due = 0
        self.done = False

    def step(self) -> None:
        self.due = next(self._steps, -1)
        if self.due < 0:
            self.due, self.done = NEVER, True

    def wake(self, now: int) -> None:
        """Cuts short a plain `yield`, but not a `wait`."""
        self.due = min(self.due, now)


def wait(clock: Clock, duration: int) -> Steps[None]:
    end = clock.now() + duration
    while clock.now() < end:
        yield end
