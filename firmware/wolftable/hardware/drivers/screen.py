"""The OLED: sends what has changed, and starts afresh after any error."""

from collections.abc import Iterable
from contextlib import suppress

from PIL import Image

from wolftable.core.clock import MILLISECOND, SECOND, Clock
from wolftable.hardware.board import I2CBus
from wolftable.hardware.drivers.event_queue import EventQueue
from wolftable.hardware.drivers.oled import PAGES, WIDTH, OledWrite, commands_for, pages_of
from wolftable.hardware.drivers.pins import Pins
from wolftable.hardware.drivers.tasks import Steps, Task, wait
from wolftable.hardware.events import Fault, Trouble
from wolftable_wiring.build import SCREEN_ADDRESSES, Build

RESET_PULSE = 10 * MILLISECOND
INSPECT_EVERY = SECOND
FIRST_RETRY, SLOWEST_RETRY = 10 * MILLISECOND, 2 * SECOND
TRIES = 3
"""Failures in a row before the screen is called missing."""
STATUS, PANEL_OFF = 0x00, 0x40
BLANK = bytes(WIDTH)


class Screen:
    """The OLED's driver, which sends the changed part of a picture in slices.

    A panel that stops answering keeps its picture, so RES is pulsed to switch it off.
    """

    def __init__(
        self, bus: I2CBus, pins: Pins, build: Build, clock: Clock, events: EventQueue
    ) -> None:
        self._bus, self._pins, self._clock, self._events = bus, pins, clock, events
        self._reset = pins.output("oled_reset", high=True)
        self._commands = commands_for(build.display)
        self._pages, self._contrast = [BLANK] * PAGES, 255
        self._label: object = None
        self._shown_pages: list[bytes | None] = [None] * PAGES
        self._shown_contrast: int | None = None
        self._inspect_at = 0
        self._failures = 0
        self._address: int | None = None
        self._is_secret = False
        self.has_reset_pin = False
        """Whether RES silenced the module when it last answered."""
        self.holds_a_secret = True
        """Whether the glass may show one. At first it may, from a program that was killed."""
        self.drawn: object = None
        self.settled = False
        self.task = Task(self._run())

    @property
    def is_lost(self) -> bool:
        return self._failures >= TRIES

    def draw(self, image: Image.Image, label: object, contrast: int, is_secret: bool) -> None:
        self._pages, self._label, self._contrast = pages_of(image), label, contrast
        self._is_secret = is_secret and self._pages != [BLANK] * PAGES
        if self._is_up_to_date():
            self.drawn = label
        elif not self._failures:
            self.task.wake(self._clock.now())

    def inspect(self) -> None:
        self._inspect_at, self.settled = 0, False
        self.task.wake(self._clock.now())

    def close(self) -> None:
        for address in SCREEN_ADDRESSES if self._address is None else (self._address,):
            with suppress(OSError):
                for control, data in self._commands.switch_off:
                    self._bus.write_i2c_block_data(address, control, data)
        self._reset.state = 0

    def _is_up_to_date(self) -> bool:
        return self._shown_pages == self._pages and self._shown_contrast == self._contrast

    def _run(self) -> Steps[None]:
        while True:
            with suppress(OSError):
                yield from self._start()
                yield from self._keep_up()
            self._address, self._shown_contrast = None, None
            self._failures += 1
            if self._failures == TRIES and self._was_darkened():
                self.holds_a_secret, self.drawn = False, None
            if self.is_lost:
                self._events.flag(Trouble(Fault.OLED_NO_ACK))
                self.settled = True
            pause = FIRST_RETRY << min(self._failures - 1, 10)
            yield self._clock.now() + min(pause, SLOWEST_RETRY)

    def _was_darkened(self) -> bool:
        """Whether the pulses on RES reached the module: they did before, and the wire is whole."""
        if not self.has_reset_pin:
            return False
        is_whole = self._pins.is_pulled_up("oled_reset")
        self._reset = self._pins.output("oled_reset", high=True)
        return is_whole

    def _start(self) -> Steps[None]:
        # Twice, since a module that merely came back during the first pulse was silent in it too.
        self.has_reset_pin = (yield from self._pulse()) and (yield from self._pulse())
        yield from self._send(self._commands.start_up)
        self._shown_pages, self.holds_a_secret = [BLANK] * PAGES, False

    def _pulse(self) -> Steps[bool]:
        """Pulses RES, finds the module, and says whether it was silent during the pulse."""
        self._reset.state = 0  # A module with a reset pin stays dark until it has been pulsed.
        yield from wait(self._clock, RESET_PULSE)
        was_silent = self._find() is None
        self._reset.state = 1
        yield from wait(self._clock, RESET_PULSE)
        self._address = self._find()
        if self._address is None:
            raise OSError("No display answers.")
        return was_silent

    def _find(self) -> int | None:
        [(control, data)] = self._commands.switch_off
        for address in SCREEN_ADDRESSES:
            with suppress(OSError):
                self._bus.write_i2c_block_data(address, control, data)
                return address
        return None

    def _keep_up(self) -> Steps[None]:
        """Keeps the panel up to date, and returns if it turns out to have lost power."""
        tells_status = self._says_it_is_on()  # Not every module can be read.
        while True:
            if self._clock.now() >= self._inspect_at:
                self._inspect_at = self._clock.now() + INSPECT_EVERY
                if tells_status and not self._says_it_is_on():
                    return
                yield from self._send_contrast()  # Harmless, and shows that the panel is there.
            yield from self._send_changes()
            self._failures, self.settled = 0, True
            self._events.flag(Trouble(Fault.OLED_NO_ACK), present=False)
            if self._is_up_to_date():
                self.drawn = self._label
                self.holds_a_secret &= self._is_secret
                yield self._inspect_at

    def _says_it_is_on(self) -> bool:
        assert self._address is not None
        try:
            return not self._bus.read_byte_data(self._address, STATUS) & PANEL_OFF
        except OSError:
            return False

    def _send_changes(self) -> Steps[None]:
        if self._shown_contrast != self._contrast:
            yield from self._send_contrast()
        for page in range(PAGES):
            old, new = self._shown_pages[page], self._pages[page]
            if old != new:
                start, end = _changed_columns(old, new)
                self._shown_pages[page] = None
                self.holds_a_secret |= self._is_secret
                yield from self._send(self._commands.strip(page, start, new[start:end]))
                self._shown_pages[page] = new

    def _send_contrast(self) -> Steps[None]:
        self._shown_contrast = self._contrast
        yield from self._send(self._commands.contrast(self._contrast))

    def _send(self, transfers: Iterable[OledWrite]) -> Steps[None]:
        assert self._address is not None
        for index, (control, data) in enumerate(transfers):
            if index:
                yield self._clock.now()
            self._bus.write_i2c_block_data(self._address, control, data)


def _changed_columns(old: bytes | None, new: bytes) -> tuple[int, int]:
    if old is None:
        return 0, WIDTH
    difference = (int.from_bytes(old) ^ int.from_bytes(new)).to_bytes(WIDTH)
    return WIDTH - len(difference.lstrip(b"\0")), len(difference.rstrip(b"\0"))
