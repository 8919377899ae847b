"""Makes this process look like a Pi 4 without lgpio, whose header is wired to an emulated table.

It is for what tests/real_path cannot do: the fallback to RPi.GPIO, which maps the Pi's memory, and
games in simulated time. RPi.GPIO, spidev, smbus2, a few files and `systemctl` are replaced, and
nothing is put back, so use a subprocess:

    table = Emulator(full())
    become_a_pi(table, folder)
    wolftable.cli.main(["play"])
"""

import os
import sys
from pathlib import Path
from types import ModuleType

import gpiozero.pins.local

import wolftable.hardware.pi.board

PI_4B = 0xC03114


def become_a_pi(table, folder):
    """The Pi keeps the table's time. `folder` gets its files, and `systemctl.log`."""
    wires = table.connect()
    _write_files(Path(folder))
    gpiozero.pins.local.get_pi_revision = lambda: PI_4B
    wolftable.hardware.pi.board.ROOT = Path(folder)
    wolftable.hardware.pi.board.WallClock = lambda: table.clock
    wolftable.hardware.pi.board.AlsaAudio = lambda _: wires.audio
    gpio = _rpi_gpio(_Lines(table.header))
    sys.modules.update({"lgpio": None, "RPi": _module("RPi", GPIO=gpio), "RPi.GPIO": gpio})
    sys.modules.update(spidev=_spidev(wires), smbus2=_smbus2(wires))
    sys.modules.pop("gpiozero.pins.rpigpio", None)  # It may hold an earlier table's stand-in.


def _write_files(root):
    files = {
        "proc/device-tree/compatible": "raspberrypi,4-model-b\0brcm,bcm2711\0",
        "dev/gpiomem": "",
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
    """The GPIO controller."""

    def __init__(self, header):
        self.header = header
        self.outputs = set()

    def make_input(self, pin, pulled_up=False):
        self.outputs.discard(pin)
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


def _spidev(wires):
    class SpiDev:
        mode = None
        max_speed_hz = 125_000_000  # What a Pi starts with, and far too fast for a reader.

        def open(self, bus, device):
            assert bus == 0
            self._port = wires.spi()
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


def _smbus2(wires):
    class SMBus:
        def __init__(self, number):
            port = wires.i2c(number)
            self.write_i2c_block_data = port.write_i2c_block_data
            self.read_byte_data = port.read_byte_data

        def close(self):
            del self.write_i2c_block_data, self.read_byte_data

    return _module("smbus2", SMBus=SMBus)
