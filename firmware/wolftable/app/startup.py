"""Running a table on the real clock: from claiming its files to leaving everything dark."""

import logging
import signal
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from random import Random
from typing import TypeVar

from wolftable.app.loop import Loop
from wolftable.app.watchdog import Watchdog
from wolftable.app.wired_panel import WiredPanel
from wolftable.core.clock import MILLISECOND, SECOND, WallClock
from wolftable.core.errors import TableError
from wolftable.core.script import Script
from wolftable.hardware.board import Board
from wolftable.storage.home import find_home
from wolftable.storage.settings import SettingsFile
from wolftable.storage.taught_cards import TaughtCards
from wolftable.table import Table
from wolftable.table.storage import Storage
from wolftable_wiring.build import Build

T = TypeVar("T")

log = logging.getLogger(__name__)

_LONGEST_SLEEP = 100 * MILLISECOND
_UP_WITHOUT_A_SCREEN = 2 * SECOND


@dataclass
class Running:
    board: Board
    panel: WiredPanel
    table: Table
    is_stopping: bool = False

    def perform(self, scene: Script[T]) -> T | None:
        """Runs a scene to its end. None if a signal stopped it first."""
        results: list[T] = []

        async def keep_result() -> None:
            results.append(await scene)

        clock, watchdog = self.board.clock, Watchdog()
        with closing(Loop(clock, self.panel, self.table, keep_result())) as loop:
            is_up = False
            while not (loop.is_over or self.is_stopping):
                deadline, now = loop.tick(), clock.now()
                if not is_up and (self.panel.hardware.drawn or now > _UP_WITHOUT_A_SCREEN):
                    is_up = True
                    watchdog.ready()
                    log.info("The table is up. Ctrl-C stops it.")
                watchdog.beat(now)
                clock.sleep_until(min(deadline, now + _LONGEST_SLEEP))
        return results[0] if results else None


def open_board(build: Build, emulated: bool) -> Board:
    if emulated:
        from wolftable.sim.emulator import Emulator

        emulator = Emulator(build, clock=WallClock())
        emulator.install_for(build)
        return emulator.connect()
    from wolftable.hardware import pi

    return pi.open_board()


@contextmanager
def running(emulated: bool) -> Iterator[Running]:
    """Whatever ends the block, lamps, fields and screen go off, and a game can be resumed."""
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    home = find_home(emulated)
    settings = SettingsFile(home.settings)
    with ExitStack() as stack:
        # A second copy must not touch a pin, and a laptop that cannot play must not gain files.
        board = stack.enter_context(closing(open_board(settings.settings.build, emulated)))
        stack.enter_context(home.claim())
        panel = stack.enter_context(closing(WiredPanel(board, settings.settings)))
        try:
            settings.create()
        except TableError as error:
            log.warning("%s", error)
        storage = Storage(settings, TaughtCards(home.cards), home.games)
        stack.callback(storage.journal.close)
        run = Running(board, panel, Table(storage, Random()))
        stack.enter_context(_stopping_on_signals(run))
        yield run


@contextmanager
def _stopping_on_signals(run: Running) -> Iterator[None]:
    """A signal only asks, so that it cannot land in the middle of a move."""

    def stop(*_: object) -> None:
        run.is_stopping = True

    names = ("SIGINT", "SIGTERM", "SIGHUP")
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    before = {number: signal.signal(number, stop) for number in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
