"""The unmodified `mfrc522` package, running on an emulated table."""

import sys
from importlib import import_module
from types import SimpleNamespace
from unittest.mock import Mock, patch

from gpiozero import OutputDevice

from wolftable.core.clock import MILLISECOND
from wolftable.hardware.events import SHARED_READER
from wolftable_wiring.build import READER_ADDRESS


def stock_class(spi):
    """A private copy of the package's class, whose `spidev` leads to that bus."""

    class SpiDev:
        xfer2 = staticmethod(spi.xfer2)
        max_speed_hz = property(fset=lambda _, hz: setattr(spi, "max_speed_hz", hz))

        def open(self, bus, device):
            assert (bus, device) == (0, 0)

    gpio = Mock(name="RPi.GPIO")
    stand_ins = {
        "RPi": SimpleNamespace(GPIO=gpio),
        "RPi.GPIO": gpio,
        "spidev": SimpleNamespace(SpiDev=SpiDev),
    }
    with patch.dict(sys.modules, stand_ins):
        for name in [name for name in sys.modules if name.partition(".")[0] == "mfrc522"]:
            del sys.modules[name]
        return import_module("mfrc522").MFRC522


class StockReaders:
    """One stock object for each reader, with every field left on, as the package leaves it."""

    def __init__(self, emulator, spi_hz=1_000_000):
        self._build = build = emulator.build
        board = emulator.connect()
        clock = board.clock

        def output(signal, high=False):
            return OutputDevice(build.pins[signal], initial_value=high, pin_factory=board.pins)

        has_hub = build.kind == "full"
        self._address = [output(signal) for signal in READER_ADDRESS] if has_hub else []
        self._power = output("reader_on", high=True)
        self._disconnect = output("reader_enable") if has_hub else Mock()
        clock.sleep_until(clock.now() + 50 * MILLISECOND)
        stock = stock_class(board.spi())
        self._readers = {}
        for number in emulator.readers:
            self._address_reader(number)
            self._readers[number] = stock(spd=spi_hz)
        clock.sleep_until(clock.now() + 5 * MILLISECOND)

    def select(self, number=SHARED_READER):
        """The package's own object for that reader, with the multiplexers set for it."""
        self._address_reader(number)
        return self._readers[number]

    def poll(self, number=SHARED_READER):
        """What the package takes for a card's UID, or None."""
        reader = self.select(number)
        status, _ = reader.MFRC522_Request(reader.PICC_REQIDL)
        if status != reader.MI_OK:
            return None
        status, uid = reader.MFRC522_Anticoll()
        return bytes(uid) if status == reader.MI_OK else None

    def sweep(self):
        return {number: self.poll(number) for number in self._readers}

    def _address_reader(self, number):
        self._disconnect.on()
        for bit, line in enumerate(self._address):
            line.value = self._build.channel(number) >> bit & 1
        self._disconnect.off()
