"""What bus work and radio frames cost, in microseconds. All of it is modelled, not measured."""

from dataclasses import dataclass
from functools import cache

from wolftable.core.clock import MILLISECOND, SECOND

CARRIER_MHZ = 13.56
BIT_ON_AIR = 128 / CARRIER_MHZ
GAP_BEFORE_REPLY = 91
GAP_AFTER_REPLY = 87
SCREEN_BUS_HZ = 400_000
LAMP_BUS_HZ = 100_000
STALL = SECOND


@dataclass(slots=True)
class HostCosts:
    """What the Pi itself takes."""

    spi_call: int = 40
    address_change: int = 50
    i2c_call: int = 0
    spi_clocks_a_byte: int = 8
    spi_percent: int = 100
    """How much of the speed that is set the clock really runs at."""
    commit: int = 0
    stall_rate: float = 0
    """The share of commits that take `STALL` instead."""

    def spi_transfer(self, length: int, hz: int) -> int:
        clocks = length * self.spi_clocks_a_byte
        return self.spi_call + clocks * SECOND * 100 // (hz * self.spi_percent)


def slow_pi() -> HostCosts:
    """An idle Pi 3 or Zero 2 W with a poor SD card, guessed on the bad side."""
    return HostCosts(
        spi_call=400,
        address_change=500,
        i2c_call=400,
        spi_clocks_a_byte=9,
        spi_percent=40,
        commit=20 * MILLISECOND,
        stall_rate=0.1,
    )


@cache
def request_time(length: int, last_bits: int) -> int:
    """A request's time on air. Only a whole byte has a parity bit."""
    bits = 9 * (length - 1) + (last_bits or 9)
    return round((bits + 3) * BIT_ON_AIR)


@cache
def reply_time(length: int) -> int:
    return round((9 * length + 2) * BIT_ON_AIR)
