"""All of a table's hardware but the speaker, as the loop sees it."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress

from PIL import Image

from wolftable.core.clock import MILLISECOND, SECOND
from wolftable.hardware.board import Board, Colour
from wolftable.hardware.drivers.buttons import Buttons
from wolftable.hardware.drivers.event_queue import EventQueue, RecentCount
from wolftable.hardware.drivers.lamps import LampBoards, SeatLeds
from wolftable.hardware.drivers.pins import Pins
from wolftable.hardware.drivers.readers.hub import ReaderHub
from wolftable.hardware.drivers.readers.recovery import ReaderRecovery
from wolftable.hardware.drivers.readers.scanner import Scanner
from wolftable.hardware.drivers.screen import Screen
from wolftable.hardware.drivers.self_test import SelfTest
from wolftable.hardware.drivers.tasks import Steps, Task
from wolftable.hardware.events import Fault, Trouble, Watch
from wolftable_wiring.build import LAMP_BUS, SCREEN_BUS, Build

SIDE_SLICE = 600
"""The shortest gap in the readers' work that a slice of button, lamp or screen work may use."""
SIDE_DELAY = 2 * MILLISECOND
"""How long such a slice waits for such a gap before it makes one."""
LONGEST_RUN = 5 * MILLISECOND


class Hardware:
    """The drivers of one table, run in short slices on one thread."""

    def __init__(self, board: Board, build: Build) -> None:
        """Raises `TableError` if a pin or a bus cannot be opened. All else is a `Trouble`."""
        self._board = board
        self._clock = clock = board.clock
        self._events = events = EventQueue()
        self.sensed = events.take
        self._sags = RecentCount(times=1, within_seconds=10)
        with ExitStack() as opened:
            pins = Pins(board.pins, build)
            opened.callback(pins.close)
            hub = ReaderHub(board.spi(), pins, build, clock, events)
            buttons = Buttons(pins, build, clock, events)
            self._screen = Screen(board.i2c(SCREEN_BUS), pins, build, clock, events)
            self._side_tasks = [buttons.task, self._screen.task, Task(self._watch_supply())]
            self._lamps: LampBoards | SeatLeds
            if build.kind == "full":
                self._lamps = LampBoards(board.i2c(LAMP_BUS), build, clock, events)
                self._side_tasks.insert(1, self._lamps.task)
            else:
                self._lamps = SeatLeds(pins, build)
            for part in (self._screen, hub, self._lamps):
                opened.callback(_close_quietly, part.close)
            self._opened = opened.pop_all()
        recovery = ReaderRecovery(hub, clock, events, self._sags)
        self._scanner = Scanner(hub, recovery, build, clock, events)
        self._self_test = SelfTest(
            hub, recovery, buttons, self._lamps, self._screen, board.audio, build, clock, events
        )

    def work(self) -> int:
        """Does what is due, and says when to come back. Other tasks fill the readers' waits."""
        time, scanner, sensed = self._clock.now, self._scanner, self._events.sensed
        began = now = time()
        while True:
            deadline = scanner.due
            last_start = deadline - SIDE_SLICE
            ripe = now if now <= last_start else now - SIDE_DELAY
            for task in self._side_tasks:
                if task.due <= ripe:
                    task.step()
                    break
                if now < task.due <= last_start and task.due < deadline:
                    deadline = task.due
            else:
                if deadline > now:
                    return deadline
                scanner.step()
            now = time()
            if sensed or now - began > LONGEST_RUN:
                return now

    def watch(self, watch: Watch) -> None:
        self._scanner.watch(watch)

    @property
    def sweeps(self) -> int:
        """How many times every watched reader has been visited."""
        return self._scanner.schedule.sweeps

    def light(self, colours: Sequence[Colour]) -> None:
        """Takes a colour for each pod, with parts from 0 to 255 that are linear in duty."""
        self._lamps.light(colours)

    def draw(self, image: Image.Image, label: object, contrast: int = 255) -> None:
        self._screen.draw(image, label, contrast)

    @property
    def drawn(self) -> object:
        """The label of the last picture that reached the display whole."""
        return self._screen.drawn

    def run_self_test(self, thorough: bool = False) -> None:
        """Starts a self-test, which ends with a `SelfTestResult`. No card is read meanwhile."""
        self._check_supply()
        self_test = self._self_test
        self._scanner.interrupt(self_test.thorough() if thorough else self_test.quick())

    def close(self) -> None:
        """Switches lamps, fields and screen off, and releases the pins."""
        self._opened.close()

    def _watch_supply(self) -> Steps[None]:
        while True:
            self._check_supply()
            yield self._clock.now() + SECOND

    def _check_supply(self) -> None:
        """Reports undervoltage. A weak supply sags on and off, so it clears only after a while."""
        now = self._clock.now()
        if self._board.undervoltage():
            self._sags.add(now)
        self._events.flag(Trouble(Fault.UNDERVOLTAGE), self._sags.lately(now))


def _close_quietly(close: Callable[[], None]) -> None:
    with suppress(Exception):  # A part that has failed must not keep the others on.
        close()
