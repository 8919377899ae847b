"""A circuit: parts, the links that a builder solders between them, and the nets that result."""

from collections import defaultdict
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from wolftable_wiring import header
from wolftable_wiring.build import Build


class Sort(Enum):
    """The kind of a part."""

    PI = auto()
    SUPPLY = auto()
    SPEAKER = auto()
    SCREEN = auto()
    READER = auto()
    MUX = auto()
    LAMP_BOARD = auto()
    REGULATOR = auto()
    LED = auto()
    BUTTON = auto()
    CONNECTOR = auto()
    CABLE = auto()
    RESISTOR = auto()
    CAPACITOR = auto()


class Stage(Enum):
    """A stretch of soldering that can be tested by itself."""

    STRIPS = auto()
    SCREEN = auto()
    READER = auto()
    SEAT = auto()
    REGULATOR = auto()
    READER_MUXES = auto()
    BUTTON_MUX = auto()
    LAMP_BOARDS = auto()
    SOCKET = auto()
    CABLE = auto()
    POD = auto()


class Terminal(NamedTuple):
    """One pin of one part."""

    part: str
    pin: str = ""
    pod: int = 0

    def __str__(self) -> str:
        if self.part == "Pi":
            place = header_place(self)
            name = header.SUPPLY_PINS.get(place or 0, self.pin)
            return f"{name} (header pin {place})" if place else name
        return f"{_owner(self.pod)}{self.part} {self.pin}".strip()


class Draw(NamedTuple):
    """A current in milliamps."""

    typical: float
    worst: float


IDLE = Draw(0, 0)


@dataclass(frozen=True)
class Part:
    """A component or a module."""

    name: str
    sort: Sort
    model: str
    value: float = 0
    """Ohms, farads, metres of cable, a regulator's volts, a supply's mA, or an I2C address."""
    pod: int = 0
    """The pod or seat that it serves, or 0 if it serves them all."""
    draw: Draw = IDLE

    @property
    def is_polarised(self) -> bool:
        return self.sort is Sort.CAPACITOR and self.value >= 1e-6

    def __getitem__(self, pin: str) -> Terminal:
        return Terminal(self.name, pin, self.pod)

    def __str__(self) -> str:
        return f"{_owner(self.pod) or 'the '}{self.name}"


@dataclass(frozen=True)
class Link:
    """A wire, or a resistor or capacitor, between two terminals."""

    start: Terminal
    end: Terminal
    stage: Stage
    pod: int = 0
    through: Part | None = None
    note: str = ""


Net = Terminal
"""A set of terminals that are wired together, named by one of them."""


def gpio(number: int) -> Terminal:
    return Terminal("Pi", f"GPIO{number}")


def supply_pin(place: int) -> Terminal:
    return Terminal("Pi", str(place))


def header_place(terminal: Terminal) -> int | None:
    """Where on the header one of the Pi's terminals is."""
    if terminal.pin.startswith("GPIO"):
        return header.PLACES.get(int(terminal.pin.removeprefix("GPIO")))
    return int(terminal.pin)


PI_3V3, PI_5V, PI_GROUND = supply_pin(1), supply_pin(2), supply_pin(6)
_JOINED_ON_THE_PI = [
    (supply_pin(place), {"3.3 V": PI_3V3, "5 V": PI_5V, "GND": PI_GROUND}[name])
    for place, name in header.SUPPLY_PINS.items()
]


@dataclass(frozen=True)
class Circuit:
    build: Build
    parts: tuple[Part, ...]
    """Everything but the resistors and capacitors, which are in the links."""
    links: tuple[Link, ...]

    def all(self, sort: Sort) -> list[Part]:
        return self._parts_by_sort.get(sort, [])

    def part(self, name: str, pod: int = 0) -> Part:
        return next(part for part in self.parts if (part.name, part.pod) == (name, pod))

    def net(self, terminal: Terminal) -> Net:
        return self._nets.get(terminal, terminal)

    def joined(self, one: Terminal, other: Terminal) -> bool:
        return self.net(one) == self.net(other)

    def terminals_with(self, terminal: Terminal) -> list[Terminal]:
        """Everything on the terminal's net, itself included."""
        return self._members.get(self.net(terminal), [terminal])

    def resistors_at(self, terminal: Terminal) -> list[tuple[Part, Net]]:
        """Each resistor with a leg on the terminal's net, and the net of its other leg."""
        return self._resistors.get(self.net(terminal), [])

    def is_pulled(self, terminal: Terminal, towards: Terminal) -> bool:
        rail = self.net(towards)
        return any(far == rail for _, far in self.resistors_at(terminal))

    def farads_between(self, one: Terminal, other: Terminal) -> float:
        nets = {self.net(one), self.net(other)}
        return sum(farads for ends, farads in self._capacitors if ends == nets)

    def gpios_at(self, terminal: Terminal) -> list[int]:
        return [
            int(each.pin.removeprefix("GPIO"))
            for each in self.terminals_with(terminal)
            if each.pin.startswith("GPIO")
        ]

    def signals_at(self, *terminals: Terminal) -> tuple[str, ...]:
        numbers = {number for terminal in terminals for number in self.gpios_at(terminal)}
        return tuple(signal for signal, number in self.build.pins.items() if number in numbers)

    @cached_property
    def _parts_by_sort(self) -> dict[Sort, list[Part]]:
        parts = defaultdict(list)
        for part in self.parts:
            parts[part.sort].append(part)
        return parts

    @cached_property
    def _nets(self) -> dict[Terminal, Net]:
        return {each: net for net, members in self._members.items() for each in members}

    @cached_property
    def _members(self) -> dict[Net, list[Terminal]]:
        wires = [(link.start, link.end) for link in self.links if not link.through]
        groups: dict[Terminal, list[Terminal]] = {}
        for start, end in _JOINED_ON_THE_PI + wires:
            large, small = groups.setdefault(start, [start]), groups.setdefault(end, [end])
            if len(large) < len(small):
                large, small = small, large
            if large is not small:
                large += small
                for each in small:
                    groups[each] = large
        return {members[0]: members for members in groups.values()}

    @cached_property
    def _capacitors(self) -> list[tuple[set[Net], float]]:
        return [
            ({self.net(link.start), self.net(link.end)}, link.through.value)
            for link in self.links
            if link.through and link.through.sort is Sort.CAPACITOR
        ]

    @cached_property
    def _resistors(self) -> dict[Net, list[tuple[Part, Net]]]:
        resistors = defaultdict(list)
        for link in self.links:
            if link.through and link.through.sort is Sort.RESISTOR:
                start, end = self.net(link.start), self.net(link.end)
                resistors[start].append((link.through, end))
                resistors[end].append((link.through, start))
        return resistors


def _owner(pod: int) -> str:
    return f"pod {pod}'s " if pod else ""
