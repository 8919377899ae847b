"""What has crossed the buses."""

from dataclasses import dataclass
from typing import Literal

Bus = Literal["spi", "screen", "lamps"]


@dataclass(frozen=True, slots=True)
class Transfer:
    at: int
    """When it ended."""
    bus: Bus
    target: int | None
    """The I2C address, or the reader that the multiplexers led to, if any."""
    sent: bytes
    received: bytes
    failed: bool = False


@dataclass(slots=True)
class BusTotals:
    transfers: int = 0
    bytes: int = 0
    """As clocked on the wire, I2C addresses included."""
