"""An emulated table with a bare program on it, for trying the chips one register at a time."""

from gpiozero import InputDevice, OutputDevice

from wolftable.core.clock import MILLISECOND
from wolftable.sim.emulator import Emulator
from wolftable_wiring.build import BUTTON_ADDRESS, READER_ADDRESS, full, starter

STICKER = bytes.fromhex("04a1b2c3d4e580")
CLASSIC = bytes.fromhex("deadbeef")

COMMAND, COM_IRQ, DIV_IRQ, ERROR, FIFO, LEVEL, FRAMING, COLL = 1, 4, 5, 6, 9, 0x0A, 0x0D, 0x0E
TX_CONTROL, TX_ASK, T_MODE, PRESCALER, RELOAD, VERSION = 0x14, 0x15, 0x2A, 0x2B, 0x2D, 0x37


def with_crc(frame):
    """CRC_A by the standard's own byte-wise method, which is not the emulator's."""
    crc = 0x6363
    for byte in frame:
        byte ^= crc & 0xFF
        byte ^= byte << 4 & 0xFF
        crc = crc >> 8 ^ byte << 8 ^ byte << 3 ^ byte >> 4
    return frame + crc.to_bytes(2, "little")


class RegisterBench:
    """Its program expects the usual pins, however the table is really wired."""

    def __init__(self, build=None, **options):
        self.emulator = Emulator(build or full(), **options)
        self.clock = self.emulator.clock
        self.has_hub = self.emulator.build.kind == "full"
        self.pins = (full() if self.has_hub else starter()).pins
        self.start()

    def start(self):
        self.board = self.emulator.connect()
        self.spi = self.board.spi()
        self._devices = {}
        self.drive("reader_on", True)
        self.wait(50 * MILLISECOND)
        if self.has_hub:
            self.drive("lamp_enable", False)
            self.select(1)
        self.set_up()

    def wait(self, duration):
        self.clock.sleep_until(self.clock.now() + duration)

    def time(self, action):
        began = self.clock.now()
        action()
        return self.clock.now() - began

    def drive(self, signal, level):
        self._device(signal, OutputDevice, initial_value=level).value = level

    def is_low(self, signal):
        return self._device(signal, InputDevice, pull_up=True).is_active

    def is_down(self, pod):
        self._address(BUTTON_ADDRESS, pod)
        return self.is_low("button_signal")

    def select(self, pod):
        self.drive("reader_enable", True)
        self._address(READER_ADDRESS, pod)
        self.drive("reader_enable", False)

    def hard_reset(self, duration=500 * MILLISECOND, isolated=True):
        if self.has_hub:
            self.drive("reader_enable", isolated)
        self.drive("reader_on", False)
        self.wait(duration)
        self.drive("reader_on", True)
        self.wait(50 * MILLISECOND)
        if self.has_hub:
            self.drive("reader_enable", False)
        self.set_up()

    def write(self, register, *values):
        self.spi.xfer2([register << 1, *values])

    def read(self, register):
        return self.read_many([register])[0]

    def read_many(self, registers):
        return bytes(self.spi.xfer2([0x80 | register << 1 for register in registers] + [0])[1:])

    def set_up(self):
        for register, value in {T_MODE: 0x80, PRESCALER: 0xA9, RELOAD: 19, TX_ASK: 0x40}.items():
            self.write(register, value)

    def cycle_field(self, off=5100, on=5100):
        self.write(TX_CONTROL, 0x80)
        self.wait(off)
        self.write(TX_CONTROL, 0x83)
        self.wait(on)

    def send(self, frame, last_bits=0):
        self.write(COMMAND, 0x00)
        self.write(LEVEL, 0x80)
        self.write(COM_IRQ, 0x7F)
        self.write(FIFO, *frame)
        self.write(COMMAND, 0x0C)
        self.write(FRAMING, 0x80 | last_bits)

    def collect(self):
        """The reply, or None if there was none."""
        self.wait(2 * MILLISECOND)
        irq, level = self.read_many([COM_IRQ, LEVEL])
        return self.read_many([FIFO] * level) if irq & 0x20 else None

    def ask(self, frame, last_bits=0):
        self.send(frame, last_bits)
        return self.collect()

    def wake(self):
        return self.ask(b"\x52", 7)

    def read_card(self):
        """The whole UID and the last SAK, or None at the first thing amiss."""
        self.cycle_field()
        uid = b""
        if not self.wake():
            return None
        for code in b"\x93\x95\x97":
            part = self.ask(bytes([code, 0x20]))
            sak = part and self.ask(with_crc(bytes([code, 0x70]) + part))
            if not sak or sak != with_crc(sak[:1]):
                return None
            if not sak[0] & 0x04:
                return uid + part[:4], sak[0]
            uid += part[1:4]
        return None

    def read_uid(self):
        card = self.read_card()
        return card and card[0]

    def _address(self, lines, pod):
        for bit, signal in enumerate(lines):
            self.drive(signal, bool((pod - 1) >> bit & 1))

    def _device(self, signal, kind, **options):
        if signal not in self._devices:
            self._devices[signal] = kind(self.pins[signal], pin_factory=self.board.pins, **options)
        return self._devices[signal]
