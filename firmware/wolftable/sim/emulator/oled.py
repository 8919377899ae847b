"""A 128 by 64 OLED module on I2C, with an SSD1309, an SSD1306 or an SH1106 behind the glass."""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

from wolftable_wiring.build import SCREEN_ADDRESSES, Display

WIDTH, HEIGHT, PAGES = 128, 64, 8
RAM_WIDTH = 132
HORIZONTAL, VERTICAL, BY_PAGE = 0, 1, 2
IS_DATA, ONE_BYTE_ONLY = 0x40, 0x80
STATUS_OFF = 0x40


@dataclass(frozen=True)
class Controller:
    columns: int
    arguments: Mapping[int, int]
    """How many bytes follow each command that takes any."""
    needs_charge_pump: bool = False


_SHARED = dict.fromkeys((0x81, 0xA8, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), 1)
_SOLOMON = {**_SHARED, 0x20: 1, 0x21: 2, 0x22: 2, 0xA3: 2}
CONTROLLERS: dict[Display, Controller] = {
    "ssd1309": Controller(128, {**_SOLOMON, 0x26: 7, 0x27: 7, 0x29: 7, 0x2A: 7, 0xFD: 1}),
    "ssd1306": Controller(128, {**_SOLOMON, 0x26: 6, 0x27: 6, 0x29: 5, 0x2A: 5, 0x8D: 1}, True),
    "sh1106": Controller(132, {**_SHARED, 0xAD: 1}),
}


@dataclass(slots=True)
class Registers:
    """The controller's settings, as a reset leaves them."""

    on: bool = False
    all_lit: bool = False
    inverted: bool = False
    charge_pump: bool = False
    columns_remapped: bool = False
    rows_remapped: bool = False
    contrast: int = 0x7F
    start_line: int = 0
    offset: int = 0
    rows: int = HEIGHT
    addressing: int = BY_PAGE
    column: int = 0
    page: int = 0
    first_column: int = 0
    last_column: int = WIDTH - 1
    first_page: int = 0
    last_page: int = PAGES - 1


class Oled:
    """One display module: its commands, its memory and the picture that they give."""

    def __init__(self, chip: Display, random: Random) -> None:
        self.chip = chip
        self.address = SCREEN_ADDRESSES[0]
        self.acknowledges = True
        self.hears_reset = chip == "ssd1309"
        """Whether a RES pin is wired. The smaller modules have four pins, and so none."""
        self.needs_reset = False
        """Whether it stays dark from power-on until RES is pulsed."""
        self.wakes_with_noise = False
        self._random = random
        self._held_in_reset = False
        self.lose_power()

    def lose_power(self) -> None:
        """Loses power for an instant, which switches the panel off and wipes the chip."""
        self.registers = Registers()
        self._ram = [bytearray(RAM_WIDTH) for _ in range(PAGES)]
        self._command: list[int] = []
        self._was_reset = False
        if self.wakes_with_noise:
            self.scramble()

    def scramble(self) -> None:
        self._ram = [bytearray(self._random.randbytes(RAM_WIDTH)) for _ in range(PAGES)]

    def drive_reset(self, level: float) -> None:
        if not self.hears_reset:
            self._held_in_reset = False
            return
        if not level:
            self.registers, self._command = Registers(), []
        elif level and self._held_in_reset:
            self._was_reset = True
        self._held_in_reset = not level

    def answers(self, address: int) -> bool:
        is_deaf = self.hears_reset and self._held_in_reset
        return address == self.address and self.acknowledges and not is_deaf

    def write(self, control: int, data: bytes) -> None:
        payload, rest = (data[:1], data[1:]) if control & ONE_BYTE_ONLY else (data, b"")
        if control & IS_DATA:
            self._store(payload)
        else:
            self._parse(payload)
        if rest:
            self.write(rest[0], rest[1:])

    def read(self, register: int) -> int:
        return 0 if self.registers.on else STATUS_OFF

    def memory(self) -> bytes:
        """The part of the memory that lies behind the glass, page by page."""
        margin = (CONTROLLERS[self.chip].columns - WIDTH) // 2
        return b"".join([page[margin : margin + WIDTH] for page in self._ram])

    def pixels(self) -> bytes:
        """What a person sees. Modules are mounted so that it is upright with both remaps on."""
        registers = self.registers
        if not self.is_lit():
            return bytes(WIDTH * PAGES)
        picture = b"\xff" * (WIDTH * PAGES) if registers.all_lit else self.memory()
        if registers.inverted and not registers.all_lit:
            picture = bytes(byte ^ 0xFF for byte in picture)
        shift = (registers.start_line + registers.offset) % HEIGHT
        upright = registers.columns_remapped and registers.rows_remapped
        if upright and not shift and registers.rows == HEIGHT:
            return picture
        columns = [self._scan(picture[x::WIDTH], shift) for x in range(WIDTH)]
        if not registers.columns_remapped:
            columns.reverse()
        return bytes(column[page] for page in range(PAGES) for column in columns)

    def is_lit(self) -> bool:
        supplied = self.registers.charge_pump or not CONTROLLERS[self.chip].needs_charge_pump
        return self.registers.on and supplied and (self._was_reset or not self.needs_reset)

    def _scan(self, column: bytes, shift: int) -> bytes:
        dots = int.from_bytes(column, "little")
        dots = (dots >> shift | dots << HEIGHT - shift) & (1 << self.registers.rows) - 1
        if not self.registers.rows_remapped:
            dots = int(f"{dots:064b}"[::-1], 2)
        return dots.to_bytes(PAGES, "little")

    def _store(self, data: bytes) -> None:
        at = self.registers
        if self.chip == "sh1106":  # Its column counter stops at the end of the page.
            self._store_run(data[: max(0, RAM_WIDTH - at.column)])
            return
        while data:
            at.column %= WIDTH
            last = at.last_column if at.addressing != BY_PAGE else WIDTH - 1
            room = 1 if at.addressing == VERTICAL else max(1, last + 1 - at.column)
            self._store_run(data[:room])
            data = data[room:]
            self._wrap(last)

    def _store_run(self, run: bytes) -> None:
        at = self.registers
        self._ram[at.page][at.column : at.column + len(run)] = run
        at.column += len(run)

    def _wrap(self, last_column: int) -> None:
        at = self.registers
        next_page = at.first_page if at.page == at.last_page else (at.page + 1) % PAGES
        if at.addressing == VERTICAL:
            at.column -= at.page != at.last_page
            at.page = next_page
        if at.column > last_column:
            at.column = 0 if at.addressing == BY_PAGE else at.first_column
            if at.addressing == HORIZONTAL:
                at.page = next_page

    def _parse(self, data: bytes) -> None:
        """Takes commands, whose arguments may arrive in a later write."""
        arguments, command = CONTROLLERS[self.chip].arguments, self._command
        for byte in data:
            command.append(byte)
            if len(command) > arguments.get(command[0], 0):
                self._obey(command)
                command.clear()

    def _obey(self, command: list[int]) -> None:
        at = self.registers
        match command:
            case [0x21, first, last]:
                at.first_column, at.last_column = first % WIDTH, last % WIDTH
                at.column = at.first_column
            case [0x22, first, last]:
                at.first_page, at.last_page = first % PAGES, last % PAGES
                at.page = at.first_page
            case [0x20, addressing]:
                at.addressing = min(addressing & 0x03, BY_PAGE)
            case [0x81, contrast]:
                at.contrast = contrast
            case [0x8D, setting]:
                at.charge_pump = bool(setting & 0x04)
            case [0xA8, last_row]:
                at.rows = last_row % HEIGHT + 1
            case [0xD3, offset]:
                at.offset = offset % HEIGHT
            case [code]:
                self._obey_alone(code)

    def _obey_alone(self, code: int) -> None:
        at = self.registers
        if code < 0x10:
            at.column = at.column & 0xF0 | code
        elif code < 0x20:
            at.column = at.column & 0x0F | (code & 0x0F) << 4
        elif 0x40 <= code < 0x80:
            at.start_line = code - 0x40
        elif 0xB0 <= code < 0xB8:
            at.page = code - 0xB0
        elif 0xC0 <= code < 0xD0:
            at.rows_remapped = bool(code & 0x08)
        elif code in (0xA0, 0xA1):
            at.columns_remapped = code == 0xA1
        elif code in (0xA4, 0xA5):
            at.all_lit = code == 0xA5
        elif code in (0xA6, 0xA7):
            at.inverted = code == 0xA7
        elif code in (0xAE, 0xAF):
            at.on = code == 0xAF
