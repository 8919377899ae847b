"""NXP's PCA9685: sixteen channels of 12-bit PWM behind an I2C port."""

from collections.abc import Callable

from wolftable.sim.emulator.timeline import Timeline

MODE_1, MODE_2, ALL_CALL_ADDRESS, PRE_SCALE = 0x00, 0x01, 0x05, 0xFE
CHANNELS = range(0x06, 0x46)
ALL_CHANNELS = range(0xFA, 0xFE)
ALL_CALL, SLEEP, AUTO_INCREMENT, RESTART = 0x01, 0x10, 0x20, 0x80
PUSH_PULL, INVERT = 0x04, 0x10
FULL = 0x10
STEPS = 4096
OSCILLATOR_START = 500

RESET_VALUES = (
    bytes.fromhex("11 04 e2 e4 e8 e0" + "00 00 00 10" * 16).ljust(PRE_SCALE, b"\0") + b"\x1e\0"
)


class Pca9685:
    """One lamp board's registers, and the duties that they give."""

    def __init__(self, address: int, timeline: Timeline, on_change: Callable[[], None]) -> None:
        self.address = address
        """Its I2C address, which is 0x40 if the address bridge was left open."""
        self.present = True
        self.is_on_the_bus = True
        """False with its SDA or SCL off, which leaves it powered and its lamps as they were."""
        self.registers = bytearray(RESET_VALUES)
        self._timeline = timeline
        self._on_change = on_change
        self._runs_at = 0

    def lose_power(self) -> None:
        """Loses power for an instant, which leaves the chip asleep with every channel off."""
        self.registers[:] = RESET_VALUES
        self._on_change()

    def set_present(self, present: bool) -> None:
        if present != self.present:
            self.present = present
            self.lose_power()

    def answers(self, address: int) -> bool:
        registers = self.registers
        called = registers[MODE_1] & ALL_CALL and address == registers[ALL_CALL_ADDRESS] >> 1
        return self.present and self.is_on_the_bus and (address == self.address or bool(called))

    def write(self, register: int, data: bytes) -> None:
        registers, end = self.registers, register + len(data)
        if registers[MODE_1] & AUTO_INCREMENT and CHANNELS.start <= register < end <= CHANNELS.stop:
            registers[register:end] = data
            registers[MODE_1] &= ~RESTART
        else:
            for value in data:
                self._write_one(register, value)
                if registers[MODE_1] & AUTO_INCREMENT:
                    register = (
                        0 if register == CHANNELS[-1] or register >= PRE_SCALE else register + 1
                    )
        self._on_change()

    def read(self, register: int) -> int:
        return self.registers[register]

    def duties(self) -> list[float]:
        """For each channel, the share of the time that it sources current."""
        mode_1, mode_2 = self.registers[MODE_1], self.registers[MODE_2]
        if not (self.present and mode_2 & PUSH_PULL):
            return [0.0] * 16
        stopped = mode_1 & (SLEEP | RESTART) or self._timeline.catch_up() < self._runs_at
        duties = [0.0] * 16 if stopped else self._programmed_duties()
        return [1 - duty for duty in duties] if mode_2 & INVERT else duties

    def _programmed_duties(self) -> list[float]:
        return [_duty(*self.registers[start : start + 4]) for start in CHANNELS[::4]]

    def _write_one(self, register: int, value: int) -> None:
        registers = self.registers
        if register == MODE_1:
            self._write_mode(value)
        elif register == PRE_SCALE:
            if registers[MODE_1] & SLEEP:
                registers[PRE_SCALE] = max(value, 3)
        elif register < CHANNELS.start:
            registers[register] = value
        elif register in CHANNELS:
            registers[register] = value
            registers[MODE_1] &= ~RESTART
        elif register in ALL_CHANNELS:
            for each in CHANNELS[register - ALL_CHANNELS.start :: 4]:
                self._write_one(each, value)

    def _write_mode(self, value: int) -> None:
        """Writes MODE1. Channels that ran when the chip fell asleep stay off until a restart."""
        before = self.registers[MODE_1]
        restart = before & RESTART & ~value
        if value & ~before & SLEEP and any(self._programmed_duties()):
            restart = RESTART
        if before & ~value & SLEEP:
            self._runs_at = self._timeline.catch_up() + OSCILLATOR_START
            self._timeline.at(self._runs_at, lambda now: self._on_change())
        self.registers[MODE_1] = value & ~RESTART | restart


def _duty(on_low: int, on_high: int, off_low: int, off_high: int) -> float:
    if off_high & FULL:
        return 0.0
    if on_high & FULL:
        return 1.0
    return ((off_high << 8 | off_low) - (on_high << 8 | on_low)) % STEPS / STEPS
