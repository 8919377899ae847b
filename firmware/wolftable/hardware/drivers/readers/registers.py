"""Reading and writing an MFRC522's registers: by the `mfrc522` package, where it is installed."""

import sys
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from wolftable.hardware.board import SpiBus


class OwnRegisters:
    """The same two calls, for installs that lack the package because it wants a C compiler."""

    spi: SpiBus

    def Write_MFRC522(self, register: int, value: int) -> None:  # noqa: N802
        self.spi.xfer2([register << 1, value])

    def Read_MFRC522(self, register: int) -> int:  # noqa: N802
        return self.spi.xfer2([0x80 | register << 1, 0])[1]


def _packaged() -> type | None:
    """The package's class, or None if it is not installed.

    It imports RPi.GPIO and spidev, which fail off a Pi, so it gets empty modules instead.
    None is left behind, or gpiozero would adopt it.
    """
    borrowed = ("RPi", "RPi.GPIO", "spidev")
    touched = (*borrowed, "mfrc522", "mfrc522.MFRC522", "mfrc522.SimpleMFRC522")
    before = {name: sys.modules[name] for name in touched if name in sys.modules}
    sys.modules.update({name: ModuleType(name) for name in borrowed})
    try:
        packaged: type = import_module("mfrc522").MFRC522
    except (ImportError, AttributeError):
        return None
    finally:
        for name in touched:
            sys.modules.pop(name, None)
        sys.modules.update(before)
    return packaged


if TYPE_CHECKING:
    Registers = OwnRegisters
else:
    Registers = _packaged() or OwnRegisters
