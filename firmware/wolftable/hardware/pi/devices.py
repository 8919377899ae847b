"""Opens the Pi's pins and buses, and says what to do about each way in which that can fail."""

import os
from collections.abc import Iterator
from contextlib import chdir, closing, contextmanager
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, Protocol

from wolftable.core.errors import TableError
from wolftable.hardware.board import I2CBus
from wolftable_wiring.build import SCREEN_BUS

if TYPE_CHECKING:
    from gpiozero import Factory

INSTALL = "Run `sudo wolftable install`"
CONFIG = "/boot/firmware/config.txt"
HEADER_LABEL = "pinctrl-"
USE_PI_OS = "Use Raspberry Pi OS."


def open_pins(root: Path, *, is_pi_5: bool) -> "Factory":
    """lgpio, or failing that RPi.GPIO, which cannot drive the pins of a Pi 5."""
    try:
        return _open_lgpio(root)
    except TableError as refusal:
        if is_pi_5:
            raise TableError(f"{refusal} RPi.GPIO cannot stand in for it on a Pi 5.") from refusal
        try:
            return _open_rpi_gpio(root)
        except TableError:
            raise refusal from None


def _open_lgpio(root: Path) -> "Factory":
    # On import, lgpio opens a pipe in the working folder, which a service may not write to.
    with _opening("/dev/gpiochip*", "gpio", USE_PI_OS):
        with TemporaryDirectory() as folder, chdir(folder):
            lgpio = _package("lgpio", apt="python3-lgpio")
        return import_module("gpiozero.pins.lgpio").LGPIOFactory(chip=_header_chip(lgpio, root))


def _header_chip(lgpio: Any, root: Path) -> int:
    """The number of the header's GPIO chip, which on a Pi 5 depends on the kernel."""
    refusal = TableError(f"No /dev/gpiochip* is the header's ({HEADER_LABEL}...). {USE_PI_OS}")
    names = (node.name.removeprefix("gpiochip") for node in (root / "dev").glob("gpiochip*"))
    for chip in sorted(int(name) for name in names if name.isdecimal()):
        try:
            if _label(lgpio, root, chip).startswith(HEADER_LABEL):
                return chip
        except TableError as error:  # It matters only if no other chip is the header's.
            refusal = error
    raise refusal


def _label(lgpio: Any, root: Path, chip: int) -> str:
    with _opening(f"/dev/gpiochip{chip}", "gpio", USE_PI_OS):
        os.close(os.open(root / f"dev/gpiochip{chip}", os.O_RDWR))  # lgpio never says why not.
        handle = lgpio.gpiochip_open(chip)
        try:
            return str(lgpio.gpio_get_chip_info(handle)[-1])
        finally:
            lgpio.gpiochip_close(handle)


def _open_rpi_gpio(root: Path) -> "Factory":
    with _opening("/dev/gpiomem", "gpio", USE_PI_OS):
        _package("RPi.GPIO", apt="python3-rpi.gpio")
        os.close(os.open(root / "dev/gpiomem", os.O_RDWR))
        return import_module("gpiozero.pins.rpigpio").RPiGPIOFactory()


class Spi:
    """SPI0. A transfer that fails reads as a silent reader, which the drivers recover from."""

    def __init__(self) -> None:
        cure = f"{INSTALL}, or add dtparam=spi=on to {CONFIG}, and restart."
        with _opening("/dev/spidev0.0", "spi", cure):
            self._device = _package("spidev", apt="python3-spidev").SpiDev()
            self._device.open(0, 0)
            self._device.mode = 0

    @property
    def max_speed_hz(self) -> int:
        return int(self._device.max_speed_hz)

    @max_speed_hz.setter
    def max_speed_hz(self, hz: int) -> None:
        self._device.max_speed_hz = hz

    def xfer2(self, data: list[int], /) -> list[int]:
        try:
            reply: list[int] = self._device.xfer2(data)
        except OSError:
            return [0] * len(data)
        return reply

    def overhear(self) -> int:
        """Clocks a byte for the bus's second chip select, which nothing is wired to."""
        try:
            with closing(import_module("spidev").SpiDev()) as spare:
                spare.open(0, 1)
                spare.max_speed_hz = self.max_speed_hz
                return int(spare.xfer2([0])[0])
        except OSError:
            return 0

    def close(self) -> None:
        self._device.close()


class ClosableI2CBus(I2CBus, Protocol):
    def close(self) -> None: ...


def open_i2c(number: int) -> ClosableI2CBus:
    line = "dtparam=i2c_arm=on" if number == SCREEN_BUS else f"dtoverlay=i2c-gpio,bus={number}"
    cure = f"{INSTALL}, or add {line} to {CONFIG} and i2c-dev to /etc/modules, and restart."
    with _opening(f"/dev/i2c-{number}", "i2c", cure):
        bus: ClosableI2CBus = _package("smbus2", apt="python3-smbus2").SMBus(number)
    return bus


def read_status(path: Path) -> str:
    """The text of a file in /proc or /sys, or nothing if it cannot be read."""
    try:
        return path.read_text("utf-8", errors="replace").strip()
    except OSError:
        return ""


def _package(name: str, *, apt: str) -> Any:
    try:
        return import_module(name)
    except ImportError as error:
        raise TableError(
            f"The Python package {name} cannot be imported. Run `sudo apt install {apt}`, and "
            "make wolftable's virtual environment with --system-site-packages."
        ) from error


@contextmanager
def _opening(node: str, group: str, cure_if_missing: str) -> Iterator[None]:
    try:
        yield
    except TableError:
        raise
    except FileNotFoundError as error:
        raise TableError(f"{node} is missing. {cure_if_missing}") from error
    except PermissionError as error:
        raise TableError(
            f"This user may not open {node}. {INSTALL}, or `sudo usermod -aG {group} $USER`, "
            "and log in again."
        ) from error
    except Exception as error:  # lgpio's errors have no narrower class, nor have RPi.GPIO's.
        raise TableError(
            f"{node} cannot be opened: {error}. Stop any other program that uses it, and restart."
        ) from error
