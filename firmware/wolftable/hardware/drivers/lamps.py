"""The pods' lamps: three PCA9685 boards, one for each colour, or single LEDs on the header."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from wolftable.core.clock import MILLISECOND, NEVER, SECOND, Clock
from wolftable.hardware.board import DARK, Colour, I2CBus
from wolftable.hardware.drivers.blanking import Blanking
from wolftable.hardware.drivers.event_queue import EventQueue
from wolftable.hardware.drivers.pins import Pins
from wolftable.hardware.drivers.tasks import Steps, Task, wait
from wolftable.hardware.events import Fault, Trouble
from wolftable_wiring.build import LAMP_BOARDS, Build

MODE1, MODE2, LED0_OFF, ALL_LED_ON, ALL_LED_OFF_H, PRE_SCALE = 0x00, 0x01, 0x08, 0xFA, 0xFD, 0xFE
SLEEP, AUTO_INCREMENT, PUSH_PULL, FULL_OFF = 0x10, 0x20, 0x04, 0x10
SET_UP = (
    (MODE1, [SLEEP | AUTO_INCREMENT]),
    (ALL_LED_ON, [0, 0, 0, FULL_OFF]),  # Outputs outlive the program that lit them.
    (PRE_SCALE, [5]),  # About 1 kHz. It can be set only while the chip sleeps.
    (MODE2, [PUSH_PULL]),
    (MODE1, [AUTO_INCREMENT]),
)
WAKING = 500
INSPECT_EVERY = SECOND
BLOCKED = 100 * MILLISECOND
"""How slowly a transfer fails on a bus with no powered board, and so no pull-ups."""
FAINTEST = 3
"""The lowest level that lights an LED, since lgpio's PWM counts in whole per cent."""


class SeatLeds:
    """The starter build's LEDs. Each takes its colour's brightest part."""

    settled = can_blank = True
    shows_a_secret = False
    """A pin cannot stop answering."""

    def __init__(self, pins: Pins, build: Build) -> None:
        self._leds = [pins.dimmer(f"led_{seat}") for seat in build.pod_numbers]
        self._levels = [0] * build.pods

    def light(self, colours: Sequence[Colour], is_secret: bool = False) -> None:
        for index, (led, colour) in enumerate(zip(self._leds, colours, strict=True)):
            if (level := max(colour)) != self._levels[index]:
                led.state = max(level, FAINTEST) / 255 if level else 0
                self._levels[index] = level

    def inspect(self) -> None:
        """Does nothing, since an LED on a pin cannot be tested."""

    def forget_secrets(self) -> None:
        """Does nothing, since none is left lit."""

    def close(self) -> None:
        self.light([DARK] * len(self._leds))


@dataclass
class _Pca9685:
    """What the driver knows of the lamp board for one colour."""

    colour: str
    address: int
    missing: bool = False
    ready: bool = False
    levels: dict[int, int] = field(default_factory=dict)
    secrets: set[int] = field(default_factory=set)
    """The pods that it may be lighting with a secret."""


class LampBoards:
    """The full build's lamp driver. It writes what changed, and sets up a board that lost power.

    A board that stops answering keeps its lamps lit. If one is a secret, all the lamps are
    blanked, since the boards share their OE. Otherwise the other colours stand in.
    """

    def __init__(
        self, bus: I2CBus, pins: Pins, build: Build, clock: Clock, events: EventQueue
    ) -> None:
        self._bus, self._build, self._clock, self._events = bus, build, clock, events
        self._blanking = Blanking(pins, build)
        self._boards = [  # A program that was killed may have left any lamp lit.
            _Pca9685(colour, address, secrets=set(build.pod_numbers))
            for colour, address in LAMP_BOARDS.items()
        ]
        self._is_secret = False
        self._wanted = dict.fromkeys(build.pod_numbers, DARK)
        self._stale: dict[int, None] = {}
        """The pods to write, in the order in which they changed."""
        self._inspect_at = 0
        self._blocked_at: int | None = None
        self.settled = False
        self.task = Task(self._run())

    @property
    def can_blank(self) -> bool:
        return self._blanking.is_wired

    @property
    def shows_a_secret(self) -> bool:
        return self._has_lost_a_secret() and not self._blanking.is_dark

    def light(self, colours: Sequence[Colour], is_secret: bool = False) -> None:
        self._is_secret = is_secret
        for pod, colour in zip(self._build.pod_numbers, colours, strict=True):
            if colour != self._wanted[pod]:
                self._wanted[pod] = colour
                self._stale[pod] = None
                self.task.wake(self._clock.now())

    def inspect(self) -> None:
        """Checks the boards now. Only this retries a blocked bus, since a try stalls the table."""
        now = self._clock.now()
        if self._blocked_at is None or now - self._blocked_at > INSPECT_EVERY:
            self._blocked_at, self._inspect_at, self.settled = None, now, False
            self.task.wake(now)

    def forget_secrets(self) -> None:
        for board in self._boards:
            board.secrets.clear()
        self._inspect_at = 0
        self.task.wake(self._clock.now())

    def close(self) -> None:
        self._blanking.blank(True)
        for board in self._boards:
            with suppress(OSError):
                self._write(board, ALL_LED_OFF_H, [FULL_OFF])

    def _run(self) -> Steps[None]:
        while True:
            if self._blocked_at is not None:
                for board in self._boards:
                    board.ready = False
                    self._mark(board, missing=True)
                self._settle()
                yield NEVER
            elif self._clock.now() >= self._inspect_at:
                self._inspect_at = self._clock.now() + INSPECT_EVERY
                for board in self._boards:
                    yield from self._inspect_board(board)
                self._settle()
            elif self._stale:
                self._show(next(iter(self._stale)))
                yield self._clock.now()
            else:
                yield self._inspect_at

    def _settle(self) -> None:
        """Blanks the lamps or lets them shine, now that every board has been heard or missed."""
        missing = [board for board in self._boards if board.missing]
        is_beyond_use = self._has_lost_a_secret() or len(missing) == len(self._boards)
        self._blanking.blank(is_beyond_use)
        were_lit = any(any(board.levels.values()) for board in missing)
        self._events.flag(Trouble(Fault.LAMPS_FROZEN), is_beyond_use and were_lit)
        self.settled = True

    def _has_lost_a_secret(self) -> bool:
        return any(board.missing and board.secrets for board in self._boards)

    def _inspect_board(self, board: _Pca9685) -> Steps[None]:
        """Sets a board up if it is new, or has lost power and fallen asleep."""
        for _ in range(2):  # One lost transfer is not a missing board.
            with suppress(OSError):
                if not (board.ready and self._is_awake(board)):
                    yield from self._set_up(board)
                break
        self._mark(board, missing=not board.ready)
        yield self._clock.now()

    def _set_up(self, board: _Pca9685) -> Steps[None]:
        board.ready = False
        for register, data in SET_UP:
            self._write(board, register, data)
            yield self._clock.now()
        yield from wait(self._clock, WAKING)
        board.ready, board.levels, board.secrets = True, {}, set()
        self._stale.update(dict.fromkeys(self._wanted))

    def _mark(self, board: _Pca9685, *, missing: bool) -> None:
        if missing != board.missing:
            board.missing = missing
            if missing and self._is_secret and not self.can_blank:
                # Whatever it holds, or the warning would tell which colours were lit.
                board.secrets.update(self._wanted)
            if self._has_lost_a_secret():
                self._blanking.blank(True)
            self._events.flag(Trouble(Fault.LAMP_BOARD_MISSING, boards=(board.colour,)), missing)
            self._stale.update(dict.fromkeys(self._wanted))

    def _show(self, pod: int) -> None:
        """Writes all of a pod's colour in one slice, so that no other colour shows on the way."""
        del self._stale[pod]
        shares = list(zip(self._boards, self._wanted[pod], strict=True))
        orphaned = max((share for board, share in shares if board.missing), default=0)
        for board, share in shares:
            level = max(share, orphaned)
            if board.ready and level != board.levels.get(pod, 0):
                off_at = round(level * 4095 / 255) or FULL_OFF << 8
                register = LED0_OFF + 4 * self._build.channel(pod)
                if level and self._is_secret:  # A write that fails may still have landed.
                    board.secrets.add(pod)
                try:
                    self._write(board, register, [off_at & 0xFF, off_at >> 8])
                except OSError:
                    self._inspect_at = 0
                    continue
                board.levels[pod] = level
                if not (level and self._is_secret):
                    board.secrets.discard(pod)

    def _is_awake(self, board: _Pca9685) -> bool:
        with self._talking_to(board):
            mode = self._bus.read_byte_data(board.address, MODE1)
        return mode & (SLEEP | AUTO_INCREMENT) == AUTO_INCREMENT

    def _write(self, board: _Pca9685, register: int, data: list[int]) -> None:
        with self._talking_to(board):
            self._bus.write_i2c_block_data(board.address, register, data)

    @contextmanager
    def _talking_to(self, board: _Pca9685) -> Iterator[None]:
        began = self._clock.now()
        try:
            if self._blocked_at is not None:
                raise OSError("The lamp bus is blocked.")
            yield
        except OSError:
            board.ready = False
            if self._clock.now() - began > BLOCKED:
                self._blocked_at = self._clock.now()
            raise
