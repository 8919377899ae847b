"""What bus work and radio frames cost, in microseconds. All of it is modelled, not measured."""

from dataclasses import dataclass
from functools import cache

CARRIER_MHZ = 13.56
BIT_ON_AIR = 128 / CARRIER_MHZ
GAP_BEFORE_REPLY = 91
GAP_AFTER_REPLY = 87
SCREEN_BUS_HZ = 400_000
LAMP_BUS_HZ = 100_000


@dataclass(slots=True)
class HostCosts:
    """What the Pi itself takes. Raise these for a slow one."""

    spi_call: int = 40
    address_change: int = 50


@cache
def request_time(length: int, last_bits: int) -> int:
    """A request's time on air. Only a whole byte has a parity bit."""
    bits = 9 * (length - 1) + (last_bits or 9)
    return round((bits + 3) * BIT_ON_AIR)


@cache
def reply_time(length: int) -> int:
    return round((9 * length + 2) * BIT_ON_AIR)
