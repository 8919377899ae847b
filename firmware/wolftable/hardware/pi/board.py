"""The `Board` that is a Raspberry Pi."""

import subprocess
from contextlib import ExitStack
from pathlib import Path

from wolftable.core.clock import WallClock
from wolftable.core.errors import TableError
from wolftable.hardware.board import Board, I2CBus, SpiBus
from wolftable.hardware.pi.audio import AlsaAudio
from wolftable.hardware.pi.devices import Spi, open_i2c, open_pins, read_status

ROOT = Path("/")
PI_5_CHIP = "bcm2712"
SHUT_DOWN_SECONDS = 15


def is_a_pi() -> bool:
    return "raspberrypi" in _machine()


def open_board() -> Board:
    """The Pi's board. Raises `TableError`, with the cure, off a Pi or if its pins are held."""
    if not is_a_pi():
        raise TableError(
            "This computer is not a Raspberry Pi, so it has no table to run. "
            "Run `wolftable simulate` to play on an emulated one."
        )
    return PiBoard(ROOT, is_pi_5=PI_5_CHIP in _machine())


class PiBoard:
    def __init__(self, root: Path, *, is_pi_5: bool) -> None:
        self.clock = WallClock()
        self.audio = AlsaAudio(root / "proc/asound")
        self.pins = open_pins(root, is_pi_5=is_pi_5)
        self._opened = ExitStack()
        self._opened.callback(self.pins.close)
        self._voltage_alarms = [
            name.with_name("in0_lcrit_alarm")
            for name in root.glob("sys/class/hwmon/*/name")
            if read_status(name) == "rpi_volt"
        ]

    def spi(self) -> SpiBus:
        bus = Spi()
        self._opened.callback(bus.close)
        return bus

    def i2c(self, number: int) -> I2CBus:
        bus = open_i2c(number)
        self._opened.callback(bus.close)
        return bus

    def undervoltage(self) -> bool:
        """Whether the supply is sagging. A Zero 2 W has no detector, and always says no."""
        return any(read_status(alarm) == "1" for alarm in self._voltage_alarms)

    def shut_down(self) -> None:
        try:
            subprocess.run(
                ["systemctl", "poweroff"],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=SHUT_DOWN_SECONDS,
                check=True,
            )
        except (OSError, subprocess.SubprocessError) as error:
            raise TableError(
                "The Pi would not shut down. Run `sudo wolftable install`, which allows the table "
                "to do that. For now, use `sudo poweroff`."
            ) from error

    def close(self) -> None:
        self._opened.close()


def _machine() -> str:
    return read_status(ROOT / "proc/device-tree/compatible")
