"""The I2C writes for each display chip, as luma.oled makes them.

luma writes a whole frame at once and waits for the bus. Here it writes to a list instead, so that
the screen's driver can send the same transfers a slice at a time.
"""

from collections.abc import Callable
from functools import cache
from threading import Lock

from luma.core.interface.serial import i2c
from luma.oled import device as luma_devices
from PIL import Image

from wolftable_wiring.build import Display

WIDTH, HEIGHT, PAGES = 128, 64, 8
SH1106_MARGIN = 2
"""The hidden columns on each side of the SH1106's memory, which has 132."""

OledWrite = tuple[int, list[int]]
"""A control byte, and the commands or pixels that follow it."""


def pages_of(image: Image.Image) -> list[bytes]:
    """Strips of eight rows, a byte for each column with the top row in bit 0."""
    if image.mode != "1" or image.size != (WIDTH, HEIGHT):
        raise ValueError(f"The screen takes {WIDTH}x{HEIGHT} pictures of mode 1, not {image}.")
    columns = image.transpose(Image.Transpose.ROTATE_270).tobytes()
    return [columns[PAGES - 1 - page :: PAGES] for page in range(PAGES)]


class OledCommands:
    def __init__(self, chip: Display) -> None:
        self._chip = chip
        self._lock = Lock()
        self._transfers: list[OledWrite] = []
        self._device = getattr(luma_devices, chip)(i2c(bus=self))
        self._device.persist = True
        self.start_up = self._transfers
        """The writes that leave the panel on and blank."""
        self.switch_off = self._record(self._device.hide)

    def write_i2c_block_data(self, _address: int, control: int, data: list[int]) -> None:
        self._transfers.append((control, data))

    def contrast(self, level: int) -> list[OledWrite]:
        return self._record(self._device.contrast, level)

    def strip(self, page: int, column: int, pixels: bytes) -> list[OledWrite]:
        if self._chip == "sh1106":
            column += SH1106_MARGIN
            place = [0xB0 + page, column & 0x0F, 0x10 | column >> 4]
        else:
            place = [0x21, column, column + len(pixels) - 1, 0x22, page, page]
        return self._record(self._device.command, *place) + self._record(self._device.data, pixels)

    def _record(self, action: Callable[..., None], *arguments: object) -> list[OledWrite]:
        with self._lock:
            self._transfers = []
            action(*arguments)
            return self._transfers


@cache
def commands_for(chip: Display) -> OledCommands:
    """A chip's commands, made once, because luma keeps every device until the program ends."""
    return OledCommands(chip)
