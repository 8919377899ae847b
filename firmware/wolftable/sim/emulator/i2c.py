"""An I2C bus: two wires, and the chips that listen on them."""

import errno
from collections.abc import Sequence
from random import Random
from typing import Protocol

from wolftable.core.clock import SECOND
from wolftable.sim.emulator.timeline import Timeline

BLOCK_LIMIT = 32
STALL = SECOND
REMOTE_IO_ERROR = 121
"""Linux's EREMOTEIO, which `errno` lacks on other systems."""


class Chip(Protocol):
    def answers(self, address: int) -> bool: ...

    def write(self, register: int, data: bytes, /) -> None: ...

    def read(self, register: int, /) -> int: ...


class I2CWires:
    def __init__(self, chips: Sequence[Chip], hz: int, timeline: Timeline, random: Random) -> None:
        self.error_rate = 0.0
        """The share of transfers that break off at some byte."""
        self.breaks_after: int | None = None
        """After this many more data bytes, one goes unacknowledged."""
        self.bytes_clocked = 0
        self._chips = chips
        self._hz = hz
        self._timeline = timeline
        self._random = random

    def write(self, address: int, register: int, data: bytes) -> None:
        chips = self._call(address)
        taken = self._bytes_until_break(len(data))
        self._clock_out(2 + min(taken + 1, len(data)))
        for chip in chips:
            chip.write(register, data[:taken])
        if taken < len(data):
            raise _no_acknowledge()

    def read(self, address: int, register: int) -> int:
        chips = self._call(address)
        self._clock_out(4, starts_and_stops=3)
        if not self._bytes_until_break(1):
            raise _no_acknowledge()
        value = 0xFF
        for chip in chips:  # Of two chips at one address, the one that pulls a bit low wins.
            value &= chip.read(register)
        return value

    def go_unanswered(self) -> OSError:
        self._clock_out(1)
        return _no_acknowledge()

    def stall(self) -> OSError:
        """With nothing to pull the clock line up, the kernel waits for it and then gives up."""
        self._timeline.spend(STALL)
        return OSError(errno.ETIMEDOUT, "Connection timed out")

    def _call(self, address: int) -> list[Chip]:
        if chips := [chip for chip in self._chips if chip.answers(address)]:
            return chips
        raise self.go_unanswered()

    def _bytes_until_break(self, length: int) -> int:
        if self.breaks_after is not None:
            if self.breaks_after < length:
                taken, self.breaks_after = self.breaks_after, None
                return taken
            self.breaks_after -= length
        if self.error_rate and length and self._random.random() < self.error_rate:
            return self._random.randrange(length)
        return length

    def _clock_out(self, length: int, starts_and_stops: int = 2) -> None:
        self.bytes_clocked += length
        self._timeline.spend((9 * length + starts_and_stops) * SECOND // self._hz)


def _no_acknowledge() -> OSError:
    return OSError(REMOTE_IO_ERROR, "Remote I/O error")
