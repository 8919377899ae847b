"""NXP's MFRC522 reader chip, as seen through its SPI port."""

from collections.abc import Callable
from enum import Enum, auto

from wolftable.core.clock import MILLISECOND, NEVER
from wolftable.sim.emulator import costs
from wolftable.sim.emulator.radio import Antenna, Reply
from wolftable.sim.emulator.tag import crc

COMMAND = 0x01
COM_IRQ = 0x04
DIV_IRQ = 0x05
ERROR = 0x06
STATUS_1 = 0x07
FIFO_DATA = 0x09
FIFO_LEVEL = 0x0A
CONTROL = 0x0C
BIT_FRAMING = 0x0D
COLL = 0x0E
MODE = 0x11
TX_MODE = 0x12
RX_MODE = 0x13
TX_CONTROL = 0x14
TX_ASK = 0x15
CRC_HIGH = 0x21
CRC_LOW = 0x22
RF_CONFIG = 0x26
T_MODE = 0x2A
T_PRESCALER = 0x2B
T_RELOAD_HIGH = 0x2C
T_RELOAD_LOW = 0x2D
VERSION = 0x37

IDLE, CALC_CRC, NO_CHANGE, TRANSCEIVE, SOFT_RESET = 0x00, 0x03, 0x07, 0x0C, 0x0F
POWER_DOWN, RECEIVER_OFF = 0x10, 0x20
TIMER_IRQ, ERROR_IRQ, RX_IRQ, TX_IRQ, CRC_IRQ = 0x01, 0x02, 0x20, 0x40, 0x04
PARITY_ERROR, CRC_ERROR, COLLISION, OVERFLOW = 0x02, 0x04, 0x08, 0x10
READ = SET_BITS = FLUSH = START_SEND = AUTO_TIMER = WITH_CRC = STOP_TIMER = 0x80
FULL_ASK = START_TIMER = 0x40
BIT_RATE, ANTENNA_DRIVERS = 0x70, 0x03

RESET_VALUES = bytes.fromhex(
    "00 20 80 00 14 00 00 21 00 00 00 08 10 00 a0 00"
    "00 3f 00 00 80 00 10 84 84 4d 00 00 62 00 00 eb"
    "00 ff ff 00 26 00 48 88 20 20 00 00 00 00 00 00"
    "00 00 00 80 00 00 40 00 00 00 00 00 00 00 00 00"
)
CRC_PRESETS = (0x0000, 0x6363, 0xA671, 0xFFFF)
GAINS = (18, 23, 18, 23, 33, 38, 43, 48)
FIFO_SIZE = 64
SOFT_RESET_TIME = 38
CRYSTAL_START = 5 * MILLISECOND


class Lockup(Enum):
    """A state in which the chip still talks SPI, but hears no tag."""

    SOFT = auto()
    """Any reset clears it."""
    HARD = auto()
    """Only a hard reset clears it."""


class Mfrc522:
    """One chip's registers, FIFO, timer and radio exchanges."""

    def __init__(self, antenna: Antenna) -> None:
        self.version = 0x92
        self.lockup: Lockup | None = None
        self.registers = list(RESET_VALUES)
        self.fifo: list[int] = []
        self._antenna = antenna
        self._reply = Reply(b"")
        self._may_send_at = self._reply_begins = 0
        self._sent_at = self._reply_ends = self._timeout_at = self._timer_would_end = NEVER
        self._ready_at = self._next_event = NEVER

    def power_down(self, now: int) -> None:
        self.reset(now)
        self._ready_at = NEVER

    def power_up(self, now: int) -> None:
        self._ready_at = now + CRYSTAL_START

    def reset(self, now: int) -> None:
        self.registers[:] = RESET_VALUES
        self.fifo.clear()
        self._sent_at = self._reply_ends = self._timeout_at = NEVER
        self._ready_at = max(self._ready_at, now + SOFT_RESET_TIME)
        self._drive_antenna(now)
        if self.lockup is Lockup.SOFT:
            self.lockup = None

    def transfer(self, data: list[int], now: int) -> None:
        """One SPI transfer, which ends now. Each byte sent is replaced by the one received."""
        if now >= self._next_event:
            self._catch_up(now)
        address = data[0]
        if now < self._ready_at:
            data[:] = [0] * len(data)
        elif address >= READ:
            self._read(data)
        elif len(data) == 2:
            _WRITERS[address](self, address >> 1, data[1], now)
            data[0] = data[1] = 0
        else:
            self._write_burst(address, data[1:], now)
            data[:] = [0] * len(data)

    def lose_tag(self, now: int) -> None:
        """Drops the reply of a tag that has left, or cuts it short if it has begun."""
        self._catch_up(now)
        if self._reply_ends == NEVER:
            return
        if now < self._reply_begins:
            self._reply_ends, self._timeout_at = NEVER, self._timer_would_end
            self._next_event = now
        else:
            heard = int((now - self._reply_begins) / costs.BIT_ON_AIR) // 9
            self._reply = Reply(self._reply.data[:heard], bad_parity=True)

    def _read(self, data: list[int]) -> None:
        fifo, value = self.fifo, 0
        last = len(data) - 1
        for place in range(last):
            register = _REGISTER_AT[data[place]]
            data[place] = value
            if register == FIFO_DATA:
                value = fifo.pop(0) if fifo else 0
            elif register == FIFO_LEVEL:
                value = len(fifo)
            else:
                value = self.version if register == VERSION else self.registers[register]
        data[last] = value

    def _write_burst(self, address: int, values: list[int], now: int) -> None:
        register = _REGISTER_AT[address]
        if register == FIFO_DATA:
            self._fill_fifo(values)
        else:
            for value in values:
                _WRITERS[address](self, register, value, now)

    def _fill_fifo(self, values: list[int] | bytes) -> None:
        fifo = self.fifo
        fifo += values
        if len(fifo) > FIFO_SIZE:
            del fifo[FIFO_SIZE:]
            self._flag(OVERFLOW)

    def _flag(self, error: int) -> None:
        self.registers[ERROR] |= error
        self.registers[COM_IRQ] |= ERROR_IRQ

    def _store(self, register: int, value: int, now: int) -> None:
        self.registers[register] = value

    def _ignore(self, register: int, value: int, now: int) -> None:
        """Ignores a write to a read-only register."""

    def _write_command(self, register: int, value: int, now: int) -> None:
        registers, command = self.registers, value & 0x0F
        before = registers[COMMAND]
        if command == NO_CHANGE:
            command = before & 0x0F
        elif command == SOFT_RESET:
            self.reset(now)
            return
        else:
            self._sent_at = self._reply_ends = NEVER
            if command != IDLE:
                registers[ERROR] &= OVERFLOW
            if command == CALC_CRC:
                self._calculate_crc()
        registers[COMMAND] = value & (POWER_DOWN | RECEIVER_OFF) | command
        if (before ^ value) & POWER_DOWN:
            self._drive_antenna(now)

    def _write_irq(self, register: int, value: int, now: int) -> None:
        if value & SET_BITS:
            self.registers[register] |= value & ~SET_BITS
        else:
            self.registers[register] &= ~value

    def _write_fifo(self, register: int, value: int, now: int) -> None:
        self._fill_fifo([value])

    def _write_fifo_level(self, register: int, value: int, now: int) -> None:
        if value & FLUSH:
            self.fifo.clear()
            self.registers[ERROR] &= ~OVERFLOW

    def _write_control(self, register: int, value: int, now: int) -> None:
        if value & STOP_TIMER:
            self._timeout_at = NEVER
        elif value & START_TIMER:
            self._timeout_at, self._next_event = now + self._timer_period(), now

    def _write_bit_framing(self, register: int, value: int, now: int) -> None:
        self.registers[BIT_FRAMING] = value & ~START_SEND
        running = self.registers[COMMAND] & ~RECEIVER_OFF
        if value & START_SEND and running == TRANSCEIVE and self.fifo:
            self._send(value & 0x07, now if now > self._may_send_at else self._may_send_at)

    def _write_tx_control(self, register: int, value: int, now: int) -> None:
        self.registers[TX_CONTROL] = value
        self._drive_antenna(now)

    def _drive_antenna(self, now: int) -> None:
        registers, antenna = self.registers, self._antenna
        if registers[TX_CONTROL] & ANTENNA_DRIVERS and not registers[COMMAND] & POWER_DOWN:
            if not antenna.is_on:
                antenna.gain = GAINS[registers[RF_CONFIG] >> 4 & 0x07]
                antenna.switch_on(now)
        elif antenna.is_on:
            antenna.switch_off(now)
            if self._reply_ends != NEVER:
                self.lose_tag(now)

    def _calculate_crc(self) -> None:
        registers = self.registers
        preset = CRC_PRESETS[registers[MODE] & 0x03]
        registers[CRC_LOW], registers[CRC_HIGH] = crc(bytes(self.fifo), preset)
        registers[DIV_IRQ] |= CRC_IRQ
        self.fifo.clear()

    def _timer_period(self) -> int:
        registers = self.registers
        prescaler = (registers[T_MODE] & 0x0F) << 8 | registers[T_PRESCALER]
        reload = registers[T_RELOAD_HIGH] << 8 | registers[T_RELOAD_LOW]
        return round((2 * prescaler + 1) * (reload + 1) / costs.CARRIER_MHZ)

    def _send(self, last_bits: int, begins: int) -> None:
        """Works out the whole exchange at once, and notes when each part of it will show."""
        registers, frame = self.registers, self._take_frame(last_bits)
        sent = self._sent_at = self._next_event = begins + costs.request_time(len(frame), last_bits)
        timeout = sent + self._timer_period() if registers[T_MODE] & AUTO_TIMER else NEVER
        self._timeout_at = self._timer_would_end = timeout
        self._reply_ends = NEVER
        understood = registers[TX_ASK] & FULL_ASK and not registers[TX_MODE] & BIT_RATE
        if not (understood and self._antenna.is_on and self.lockup is None):
            return
        reply = self._antenna.exchange(frame, last_bits, begins)
        if reply is None or registers[COMMAND] & RECEIVER_OFF or registers[RX_MODE] & BIT_RATE:
            return
        self._reply = reply
        self._reply_begins = sent + costs.GAP_BEFORE_REPLY
        self._reply_ends = self._reply_begins + costs.reply_time(len(reply.data))
        self._may_send_at = self._reply_ends + costs.GAP_AFTER_REPLY
        if timeout > self._reply_begins:
            self._timeout_at = NEVER

    def _take_frame(self, last_bits: int) -> bytes:
        fifo = self.fifo
        if last_bits:
            fifo[-1] &= (1 << last_bits) - 1
        frame = bytes(fifo)
        fifo.clear()
        return frame + crc(frame) if self.registers[TX_MODE] & WITH_CRC else frame

    def _catch_up(self, now: int) -> None:
        if now >= self._sent_at:
            self._sent_at = NEVER
            self.registers[COM_IRQ] |= TX_IRQ
            self.registers[ERROR] &= OVERFLOW
        if now >= self._timeout_at:
            self._timeout_at = NEVER
            self.registers[COM_IRQ] |= TIMER_IRQ
        if now >= self._reply_ends:
            self._reply_ends = NEVER
            self._receive(self._reply)
        self._next_event = min(self._sent_at, self._timeout_at, self._reply_ends)

    def _receive(self, reply: Reply) -> None:
        registers = self.registers
        data, bad_parity, collision = reply
        if bad_parity:
            self._flag(PARITY_ERROR)
        registers[COLL] &= 0x80
        registers[COLL] |= collision & 0x1F if 0 < collision <= 32 else 0x20
        if collision:
            self._flag(COLLISION)
        if registers[RX_MODE] & WITH_CRC:
            if crc(data[:-2]) == data[-2:]:
                data = data[:-2]
            else:
                self._flag(CRC_ERROR)
        self._fill_fifo(data)
        registers[COM_IRQ] |= RX_IRQ


_SPECIAL_WRITERS: dict[int, Callable[[Mfrc522, int, int, int], None]] = {
    COMMAND: Mfrc522._write_command,
    COM_IRQ: Mfrc522._write_irq,
    DIV_IRQ: Mfrc522._write_irq,
    FIFO_DATA: Mfrc522._write_fifo,
    FIFO_LEVEL: Mfrc522._write_fifo_level,
    CONTROL: Mfrc522._write_control,
    BIT_FRAMING: Mfrc522._write_bit_framing,
    TX_CONTROL: Mfrc522._write_tx_control,
    **dict.fromkeys((ERROR, STATUS_1, CRC_HIGH, CRC_LOW, VERSION), Mfrc522._ignore),
}
_REGISTER_AT = [address >> 1 & 0x3F for address in range(256)]
_WRITERS = [_SPECIAL_WRITERS.get(register, Mfrc522._store) for register in _REGISTER_AT]
