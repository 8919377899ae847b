"""The pins, buses and sound cards that drivers use. A Pi and the emulator each provide them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from wolftable.core.clock import Clock

if TYPE_CHECKING:
    from gpiozero import Factory


class SpiBus(Protocol):
    """The part of `spidev.SpiDev` that the table uses, and one call of our own."""

    max_speed_hz: int

    def xfer2(self, data: list[int], /) -> list[int]: ...

    def overhear(self) -> int:
        """Clocks a byte with no reader selected. It is 0 unless something drives MISO."""


class I2CBus(Protocol):
    """The part of `smbus2.SMBus` that the table uses. A silent address raises `OSError`."""

    def write_i2c_block_data(self, address: int, register: int, data: Sequence[int], /) -> None: ...

    def read_byte_data(self, address: int, register: int, /) -> int: ...


Colour = tuple[int, int, int]
"""A lamp's red, green and blue, from 0 to 255, in proportion to the time that each is on."""

DARK: Colour = (0, 0, 0)

SAMPLE_RATE = 24_000

SoundSource = Callable[[int], bytes]
"""Gives that many more samples: mono, signed 16 bits. It may be called from another thread."""


@dataclass(frozen=True)
class SoundCard:
    name: str
    """ALSA's name for it, which unlike its number is the same at every boot."""
    description: str


class SoundStream(Protocol):
    def is_playing(self) -> bool: ...

    def close(self) -> None: ...


class Audio(Protocol):
    """The sound cards. None of these calls waits for the device."""

    def cards(self) -> list[SoundCard]: ...

    def open(self, card: SoundCard, source: SoundSource) -> SoundStream: ...


class Board(Protocol):
    @property
    def clock(self) -> Clock: ...

    @property
    def pins(self) -> "Factory": ...

    @property
    def audio(self) -> Audio: ...

    def spi(self) -> SpiBus:
        """Raises `TableError`, with the cure, if the bus cannot be opened."""

    def i2c(self, number: int) -> I2CBus:
        """Raises `TableError`, with the cure, if the bus cannot be opened."""

    def undervoltage(self) -> bool:
        """Whether the supply is sagging now."""

    def shut_down(self) -> None:
        """Halts the computer."""

    def close(self) -> None: ...
