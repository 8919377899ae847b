"""Makes this process look like a Raspberry Pi whose header is wired to an emulated table.

Only the bottom is replaced: lgpio, RPi.GPIO, spidev, smbus2, a few files and `systemctl`. Our
own `wolftable.hardware.pi` and gpiozero's real adapters run on top. Nothing is put back, so use a
subprocess:

    table = Emulator(full())
    become_a_pi(table, folder)
    wolftable.cli.main(["play"])
"""

import errno
import os
import sys
from pathlib import Path
from types import ModuleType

import gpiozero.pins.local

import wolftable.hardware.pi.board
from wolftable.core.errors import TableError

MODELS = {
    4: ("raspberrypi,4-model-b\0brcm,bcm2711\0", 0xC03114),
    5: ("raspberrypi,5-model-b\0brcm,bcm2712\0", 0xC04170),
}
PACKAGES = ("lgpio", "RPi.GPIO", "spidev", "smbus2")


def become_a_pi(table, folder, *, model=4, without=(), forbidden=(), emulated_audio=True):
    """The Pi keeps the table's time. `without` names packages, and `forbidden` device nodes.

    `folder` gets the Pi's files: `alarm(folder)` is its under-voltage flag, and `systemctl.log`
    lists what `systemctl` was asked.
    """
    wires = table.connect()
    compatible, revision = MODELS[model]
    _write_files(Path(folder), compatible)
    gpiozero.pins.local.get_pi_revision = lambda: revision
    wolftable.hardware.pi.board.ROOT = Path(folder)
    wolftable.hardware.pi.board.WallClock = lambda: table.clock
    if emulated_audio:
        wolftable.hardware.pi.board.AlsaAudio = lambda _: wires.audio

    def reach(node, open_bus):
        if node in forbidden:
            raise PermissionError(errno.EACCES, "Permission denied")
        try:
            return open_bus()
        except TableError:
            raise FileNotFoundError(errno.ENOENT, "No such file or directory") from None

    lines = _Lines(table.header)
    modules = [_lgpio(lines), _rpi_gpio(lines), _spidev(wires, reach), _smbus2(wires, reach)]
    for name, module in zip(PACKAGES, modules, strict=True):
        sys.modules[name] = None if name in without else module
    sys.modules["RPi"] = None if "RPi.GPIO" in without else _module("RPi", GPIO=modules[1])
    for adapter in ("gpiozero.pins.lgpio", "gpiozero.pins.rpigpio"):
        sys.modules.pop(adapter, None)  # It may hold an earlier table's stand-in.


def alarm(folder):
    return Path(folder) / "sys/class/hwmon/hwmon1/in0_lcrit_alarm"


def _write_files(root, compatible):
    files = {
        "proc/device-tree/compatible": compatible,
        "dev/gpiochip0": "",
        "dev/gpiomem": "",
        "sys/class/hwmon/hwmon0/name": "cpu_thermal\n",
        "sys/class/hwmon/hwmon1/name": "rpi_volt\n",
        "sys/class/hwmon/hwmon1/in0_lcrit_alarm": "0\n",
        "bin/systemctl": '#!/bin/sh\necho "$@" >> "${0%/*}/../systemctl.log"\n',
    }
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    (root / "bin/systemctl").chmod(0o755)
    os.environ["PATH"] = str(root / "bin")  # This alone, so that the real one is out of reach.


def _module(name, **members):
    module = ModuleType(name)
    vars(module).update(members)
    return module


def _no_edges(*_, **__):
    raise RuntimeError("Failed to add edge detection")


class _Lines:
    """The GPIO controller, which both libraries drive."""

    def __init__(self, header):
        self.header = header
        self.outputs, self.pulled_up = set(), set()

    def make_input(self, pin, pulled_up=False):
        self.outputs.discard(pin)
        (self.pulled_up.add if pulled_up else self.pulled_up.discard)(pin)
        self.header.release(pin, pulled_up)

    def make_output(self, pin, level):
        self.outputs.add(pin)
        self.header.drive(pin, level)

    def write(self, pin, level):
        if pin not in self.outputs:
            raise RuntimeError("The GPIO channel has not been set up as an OUTPUT")
        self.header.drive(pin, level)

    def read(self, pin):
        sensor = None if pin in self.outputs else self.header.sensors.get(pin)
        level = sensor and sensor()
        return int(self.header.is_high(pin) if level is None else level)


def _lgpio(lines):
    pull_up, is_output = 32, 2

    class error(Exception):  # noqa: N801, N818
        pass

    def claim_input(_, pin, flags=0):
        if pin in lines.header.busy:
            raise error("'GPIO busy'")
        lines.make_input(pin, bool(flags & pull_up))

    return _module(
        "lgpio",
        error=error,
        SET_PULL_UP=pull_up,
        SET_PULL_DOWN=64,
        SET_PULL_NONE=128,
        RISING_EDGE=1,
        FALLING_EDGE=2,
        BOTH_EDGES=3,
        gpiochip_open=lambda chip: 0,
        gpiochip_close=lambda _: None,
        gpio_free=lambda _, pin: None,
        gpio_claim_input=claim_input,
        gpio_claim_output=lambda _, pin, level=0: lines.make_output(pin, level),
        gpio_claim_alert=_no_edges,
        gpio_get_mode=lambda _, pin: (
            is_output * (pin in lines.outputs) | pull_up * (pin in lines.pulled_up)
        ),
        gpio_read=lambda _, pin: lines.read(pin),
        gpio_write=lambda _, pin, level: lines.write(pin, level),
        tx_pwm=lambda _, pin, hz, per_cent: lines.write(pin, per_cent / 100),
    )


def _rpi_gpio(lines):
    constants = {"OUT": 0, "IN": 1, "BCM": 11, "UNKNOWN": -1, "RISING": 31, "FALLING": 32}
    constants |= {"BOTH": 33, "SERIAL": 40, "SPI": 41, "I2C": 42, "HARD_PWM": 43}
    constants |= {"PUD_OFF": 20, "PUD_DOWN": 21, "PUD_UP": 22}

    def setup(pin, direction, pull_up_down=constants["PUD_OFF"], initial=0):
        if direction == constants["OUT"]:
            lines.make_output(pin, initial)
        else:
            lines.make_input(pin, pull_up_down == constants["PUD_UP"])

    def cleanup(*pins):
        for pin in pins or sorted(lines.outputs):
            lines.make_input(pin)

    class PWM:
        def __init__(self, pin, hz):
            self.start = self.ChangeDutyCycle = lambda per_cent: lines.write(pin, per_cent / 100)
            self.stop = lambda: lines.write(pin, 0)

    return _module(
        "RPi.GPIO",
        **constants,
        PWM=PWM,
        setmode=lambda mode: None,
        setwarnings=lambda on: None,
        setup=setup,
        cleanup=cleanup,
        input=lines.read,
        output=lines.write,
        gpio_function=lambda pin: constants["OUT" if pin in lines.outputs else "IN"],
        add_event_detect=_no_edges,
    )


def _spidev(wires, reach):
    class SpiDev:
        mode = None
        max_speed_hz = 125_000_000  # What a Pi starts with, and far too fast for a reader.

        def open(self, bus, device):
            assert bus == 0
            self._port = reach(f"/dev/spidev0.{device}", wires.spi)
            self._selects_a_reader = device == 0

        def xfer2(self, data):
            if not self._selects_a_reader:
                return [self._port.overhear() for _ in data]
            assert self.mode == 0
            self._port.max_speed_hz = self.max_speed_hz
            return self._port.xfer2(data)

        def close(self):
            self._port = None

    return _module("spidev", SpiDev=SpiDev)


def _smbus2(wires, reach):
    class SMBus:
        def __init__(self, number):
            port = reach(f"/dev/i2c-{number}", lambda: wires.i2c(number))
            self.write_i2c_block_data = port.write_i2c_block_data
            self.read_byte_data = port.read_byte_data

        def close(self):
            del self.write_i2c_block_data, self.read_byte_data

    return _module("smbus2", SMBus=SMBus)
