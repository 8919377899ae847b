"""The MFRC522 reader chip: its settings, its field, and one radio frame out and back."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cache

from wolftable.core.clock import MILLISECOND, Clock
from wolftable.hardware.board import SpiBus
from wolftable.hardware.drivers.readers.registers import Registers
from wolftable.hardware.drivers.tasks import Steps

COMMAND, COM_IRQ, ERROR, FIFO, FIFO_LEVEL, WATER_LEVEL = 0x01, 0x04, 0x06, 0x09, 0x0A, 0x0B
BIT_FRAMING, MODE, TX_CONTROL, TX_ASK = 0x0D, 0x11, 0x14, 0x15
RF_CONFIG, T_MODE, T_PRESCALER, T_RELOAD_LOW, VERSION = 0x26, 0x2A, 0x2B, 0x2D, 0x37

IDLE, TRANSCEIVE, SOFT_RESET = 0x00, 0x0C, 0x0F
FLUSH, START_SEND, ALL_IRQS = 0x80, 0x80, 0x7F
RECEIVED, TIMED_OUT = 0x20, 0x01
COLLISION, ANY_ERROR = 0x08, 0x1B
FIELD_ON, FIELD_OFF = 0x83, 0x80

SETTINGS = {
    T_MODE: 0x80,  # The timer starts when a frame has gone out,
    T_PRESCALER: 0xA9,  # ticks every 25 microseconds,
    T_RELOAD_LOW: 19,  # and gives up on a reply after half a millisecond.
    TX_ASK: 0x40,
    MODE: 0x3D,
}
GAIN_CODES = {33: 0x48, 38: 0x58, 43: 0x68, 48: 0x78}
"""`RF_CONFIG` for each receiver gain, in dB."""
MARK = WATER_LEVEL
"""A spare register, which holds a mark that tells the readers apart."""
SCRATCH = 0x1F
"""Another spare register: the speed of a serial port that is not in use."""
NXP_VERSIONS = (0x91, 0x92)
NO_VERSIONS = (0x00, 0xFF)

START_UP = 50 * MILLISECOND
BIT_ON_AIR = 128 / 13.56
REPLY_GAP = 91
POLL_AGAIN = 250
GIVE_UP = 3 * MILLISECOND


class Miss(Enum):
    """Why no UID was read."""

    SILENCE = auto()
    NOISE = auto()
    COLLISION = auto()
    STRANGER = auto()
    """A phone or a bank card."""


@dataclass(frozen=True, slots=True)
class RadioFrame:
    data: bytes
    reply_bytes: int
    last_bits: int
    """How much of the last byte is sent, with 0 for all of it."""
    round_trip: int


def frame(data: bytes, reply_bytes: int, last_bits: int = 0) -> RadioFrame:
    bits = (last_bits or 9 * len(data)) + 3 + 9 * reply_bytes + 2
    return RadioFrame(data, reply_bytes, last_bits, int(bits * BIT_ON_AIR) + REPLY_GAP + 2)


@cache
def _asking_for(*registers: int) -> tuple[int, ...]:
    return (*(0x80 | register << 1 for register in registers), 0)


_STATUS = _asking_for(COM_IRQ, ERROR, FIFO_LEVEL)
_SIGNATURE = _asking_for(VERSION, MARK, *SETTINGS)


class Rc522(Registers):
    """The selected reader chip. Transfers get fresh lists, since spidev overwrites them."""

    read, write = Registers.Read_MFRC522, Registers.Write_MFRC522

    def __init__(self, spi: SpiBus, clock: Clock) -> None:
        # The package's own constructor would open a bus and drive a pin of its choosing.
        self.spi = spi
        self._clock = clock

    def reset(self) -> None:
        """Starts a soft reset. The chip does not answer for `START_UP` afterwards."""
        self.write(COMMAND, SOFT_RESET)

    def configure(self, mark: int, gain: int) -> bool:
        settings = {**SETTINGS, RF_CONFIG: GAIN_CODES[gain], MARK: mark}
        return all(self.store(register, value) for register, value in settings.items())

    def store(self, register: int, value: int) -> bool:
        """Writes until the value reads back, four times at most."""
        for _ in range(4):
            self.write(register, value)
            if self.read(register) == value:
                return True
        return False

    def signature(self) -> list[int]:
        """The version, the mark, and then the settings."""
        return self.spi.xfer2([*_SIGNATURE])[1:]

    def echoes(self, pattern: bytes) -> bool:
        """Whether bytes come back from the chip's buffer as they went in."""
        self.write(FIFO_LEVEL, FLUSH)
        self.spi.xfer2([FIFO << 1, *pattern])
        return self._drain(len(pattern)) == pattern

    def exchange(self, request: RadioFrame) -> Steps[bytes | Miss]:
        write, clock = self.write, self._clock
        write(COMMAND, IDLE)
        write(FIFO_LEVEL, FLUSH)
        write(COM_IRQ, ALL_IRQS)
        self.spi.xfer2([FIFO << 1, *request.data])
        write(COMMAND, TRANSCEIVE)
        write(BIT_FRAMING, START_SEND | request.last_bits)
        expected = clock.now() + request.round_trip
        yield expected
        while True:
            overdue = clock.now() > expected + GIVE_UP  # A dead chip's timer never runs out.
            _, irqs, errors, length = self.spi.xfer2([*_STATUS])
            if irqs & (RECEIVED | TIMED_OUT) or overdue:
                break
            yield clock.now() + POLL_AGAIN
        if errors & ANY_ERROR:
            return Miss.COLLISION if errors & COLLISION else Miss.NOISE
        if not irqs & RECEIVED:
            return Miss.SILENCE
        return self._drain(length) if length == request.reply_bytes else Miss.NOISE

    def _drain(self, length: int) -> bytes:
        return bytes(self.spi.xfer2([0x80 | FIFO << 1] * length + [0])[1:])
