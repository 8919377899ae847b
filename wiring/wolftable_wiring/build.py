"""A build: which parts a table has, and the pins they hang on."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal, Self

BuildKind = Literal["full", "starter"]
Display = Literal["ssd1309", "ssd1306", "sh1106"]

MOST_PODS: Mapping[BuildKind, int] = {"full": 16, "starter": 8}
MOST_FIELDS = 2
SLOWEST_HZ, SAFE_HZ, FASTEST_HZ = 50_000, 250_000, 1_000_000
GAINS = range(33, 49, 5)
"""The receiver gains that a reader is given, in dB. The first is the chip's own."""
LONG_METRES, LONGEST_METRES = 1.5, 2.5
"""A cable that is over the first carries no more than `SAFE_HZ`."""

SCREEN_BUS = 1
SCREEN_ADDRESSES = (0x3C, 0x3D)
LAMP_BUS = 3
LAMP_BOARDS = {"red": 0x40, "green": 0x41, "blue": 0x42}
READER_ADDRESS = ("reader_s0", "reader_s1", "reader_s2", "reader_s3")
BUTTON_ADDRESS = ("button_s0", "button_s1", "button_s2", "button_s3")
LAMP_ENABLE = "lamp_enable"
"""The lamp boards' OE. It is the one signal that a build may lack, and OE is then grounded."""

_COMMON_PINS = {
    "oled_sda": 2,
    "oled_scl": 3,
    "oled_reset": 4,
    "sck": 11,
    "mosi": 10,
    "miso": 9,
    "cs": 8,
    "reader_on": 25,
    "table_button": 26,
}
_HUB_PINS = {
    **dict(zip(READER_ADDRESS, (17, 27, 22, 18), strict=True)),
    "reader_enable": 5,
    **dict(zip(BUTTON_ADDRESS, (12, 16, 20, 21), strict=True)),
    "button_signal": 6,
    "lamp_sda": 23,
    "lamp_scl": 24,
    LAMP_ENABLE: 13,
}
_SEAT_PINS = {
    "button": (5, 6, 13, 19, 17, 27, 22, 15),
    "led": (12, 16, 20, 21, 18, 23, 24, 14),
}


@dataclass(frozen=True)
class Build:
    kind: BuildKind
    pods: int
    pins: Mapping[str, int]
    """The BCM number of each signal."""
    display: Display = "ssd1309"
    spi_hz: int = SAFE_HZ
    fields: int = 1
    """How many readers may have their radio field on at once."""
    cable_metres: float = 1.5
    receiver_gain: int = GAINS[0]

    @property
    def pod_numbers(self) -> range:
        return range(1, self.pods + 1)

    @property
    def center_pads(self) -> tuple[int, ...]:
        """The pods that hold One Night's centre cards, where there are enough to spare three."""
        return tuple(self.pod_numbers[-3:]) if self.kind == "full" and self.pods >= 6 else ()

    def channel(self, pod: int) -> int:
        """The pod's channel on every multiplexer and lamp board."""
        return pod - 1

    def are_neighbours(self, one: int, other: int) -> bool:
        """Whether two antennas may lie close enough to disturb each other."""
        pads = self.center_pads
        seats = self.pods - len(pads)
        return (
            abs(one - other) in (1, self.pods - 1)
            or {one, other} == {1, seats}
            or (one != other and one in pads and other in pads)
        )

    def with_pins(self, moved: Mapping[str, int | None]) -> Self:
        """Moves signals. The lamps' enable is left out by None, or if another is given its pin."""
        wanted = {signal: moved.get(signal, pin) for signal, pin in self.pins.items()}
        pins = {signal: pin for signal, pin in wanted.items() if pin is not None}
        if LAMP_ENABLE not in moved and pins.get(LAMP_ENABLE) in moved.values():
            del pins[LAMP_ENABLE]
        return replace(self, pins=pins)

    def with_wires_swapped(self, one: str, other: str) -> Self:
        return replace(self, pins={**self.pins, one: self.pins[other], other: self.pins[one]})


def full(pods: int = 16) -> Build:
    """The full build: identical pods, each with a reader, a button and an RGB lamp."""
    return Build("full", pods, _COMMON_PINS | _HUB_PINS)


def starter(seats: int = 8) -> Build:
    """The starter build: one shared reader, and a button and an LED for each seat."""
    seat_pins = {
        f"{part}_{seat}": pin
        for part, pins in _SEAT_PINS.items()
        for seat, pin in enumerate(pins[:seats], start=1)
    }
    return Build("starter", seats, _COMMON_PINS | seat_pins)


USUAL = {"full": full, "starter": starter}
"""Makes each kind of build, with its usual pins."""
