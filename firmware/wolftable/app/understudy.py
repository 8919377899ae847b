"""A thread that keeps the drivers going while the loop waits for the disk."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from wolftable.core.clock import MILLISECOND, SECOND, Clock

GRACE = 5 * MILLISECOND
"""How long the loop may be away before the thread steps in."""


class Understudy:
    """Does the panel's work during a long step of the scene, and at no other time.

    An SD card can take a second over one commit. The scene has to wait, since a move is on disk
    before it is shown, but presses and lifts are still sensed, and queue up with their times.
    """

    def __init__(self, work: Callable[[], int], clock: Clock) -> None:
        self._work, self._clock = work, clock
        self._is_away, self._is_back = threading.Event(), threading.Event()
        self._working = threading.Lock()
        self._failure: Exception | None = None
        self._is_closed = False
        self._is_back.set()
        self._thread = threading.Thread(target=self._run, name="understudy", daemon=True)
        self._thread.start()

    @contextmanager
    def covering(self) -> Iterator[None]:
        """A block that leaves the panel alone. By its end, the thread has let go of it."""
        self._is_back.clear()
        self._is_away.set()
        try:
            yield
        finally:
            self._is_away.clear()
            self._is_back.set()
            with self._working:
                failure = self._failure
        if failure:
            raise failure

    def close(self) -> None:
        self._is_closed = True
        self._is_away.set()
        self._thread.join()

    def _run(self) -> None:
        while self._is_away.wait() and not (self._is_closed or self._failure):
            pause = GRACE
            while not (self._failure or self._is_back.wait(pause / SECOND)):
                pause = self._step_in()

    def _step_in(self) -> int:
        """Works once, unless the loop is back, and says how long to rest."""
        with self._working:
            try:
                due = 0 if self._is_back.is_set() else self._work()
            except Exception as error:  # It is the loop's to raise.
                self._failure, due = error, 0
        return min(due - self._clock.now(), SECOND)
