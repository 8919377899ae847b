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
from wolftable.hardware.events import Fault, Light, Sensed, Trouble, Watch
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
        self._is_in_a_game: bool | None = None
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
                self._lamps = LampBoards(board.i2c(LAMP_BUS), pins, build, clock, events)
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

    def sensed(self) -> list[Sensed]:
        """Hands over what was sensed since the last call."""
        if self._events.troubles:
            self._check_secrets()
        return self._events.take()

    def keep_secrets(self, is_in_a_game: bool) -> None:
        """Says whether a game is under way. Once it is over, what it left lit is no secret."""
        if is_in_a_game != self._is_in_a_game and not is_in_a_game:
            self._lamps.forget_secrets()
            self._screen.holds_a_secret = False
        self._is_in_a_game = is_in_a_game

    def watch(self, watch: Watch) -> None:
        self._scanner.watch(watch)

    @property
    def sweeps(self) -> int:
        """How many times every watched reader has been visited."""
        return self._scanner.schedule.sweeps

    def light(self, colours: Sequence[Colour], *, is_secret: bool = False) -> None:
        """Takes a colour for each pod, with parts from 0 to 255 that are linear in duty."""
        self._lamps.light(colours, is_secret)

    def draw(
        self, image: Image.Image, label: object, contrast: int = 255, *, is_secret: bool = False
    ) -> None:
        self._screen.draw(image, label, contrast, is_secret)

    @property
    def drawn(self) -> object:
        """The label of the last picture that reached the display whole."""
        return self._screen.drawn

    def run_self_test(self, thorough: bool = False) -> None:
        """Starts a self-test, which ends with a `SelfTestResult`. No card is read meanwhile."""
        self._check_supply()
        self_test, sweep = self._self_test, self._scanner.schedule.last_sweep
        self._scanner.interrupt(self_test.thorough(sweep) if thorough else self_test.quick())

    def close(self) -> None:
        """Switches lamps, fields and screen off, and releases the pins."""
        self._opened.close()

    def _check_secrets(self) -> None:
        showing = {
            Light.LAMPS: self._lamps.shows_a_secret,
            Light.SCREEN: self._screen.is_lost and self._screen.holds_a_secret,
        }
        for light, is_showing in showing.items():
            trouble = Trouble(Fault.SECRET_SHOWING, light=light)
            self._events.flag(trouble, is_showing and bool(self._is_in_a_game))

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
