"""Voltages and currents, worked out from a circuit. Every figure is an estimate."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from wolftable_wiring.build import MOST_FIELDS
from wolftable_wiring.circuit import (
    PI_3V3,
    PI_5V,
    PI_GROUND,
    Circuit,
    Draw,
    Net,
    Sort,
    Terminal,
    gpio,
)

LOGIC_VOLTS = 3.3
SUPPLY_PIN = {Sort.SCREEN: "VCC", Sort.READER: "3.3V", Sort.MUX: "VCC", Sort.LAMP_BOARD: "VCC"}

_FORWARD_VOLTS = {"red": 1.9, "green": 2.75, "blue": 2.75}
_LAMP_BOARD_OHMS = 220  # Fitted on the board, in series with each output.
_FIELD = Draw(60, 100)
_LIT_SHARE = 0.25  # Of the lamps' full current, on an ordinary evening.
_EFFICIENCY = 0.85  # Of the Pi's regulator and of ours.
_PI_3V3_LIMIT, _REGULATOR_LIMIT = 500, 800
_REGULATOR_PEAK = 1000
_SOFT_START = 0.002  # The seconds in which the regulator's output rises.
_READERS_OWN_FARADS = 10e-6
_FIELDS = "Radio fields"
_MODULE_NAMES = {
    Sort.SCREEN: "OLED",
    Sort.READER: "Readers, fields off",
    Sort.MUX: "Multiplexers",
    Sort.LAMP_BOARD: "Lamp boards",
}


class Feed(NamedTuple):
    """How one colour of an LED is driven."""

    anode: Terminal
    source: Terminal
    """A GPIO, or an output of a lamp board."""
    ohms: float
    """Of the resistor in between; 0 if there is none."""

    @property
    def milliamps(self) -> float:
        drop = LOGIC_VOLTS - _FORWARD_VOLTS[self.anode.pin]
        return 1000 * drop / max(self.ohms + _own_ohms(self.source), 1)


class Rail(NamedTuple):
    name: str
    source: Terminal
    limit: float
    loads: dict[str, Draw]

    @property
    def total(self) -> Draw:
        return _sum(list(self.loads.values()))


def volts(circuit: Circuit) -> dict[Net, float]:
    """The nominal voltage of each supply net. Where two meet, the higher."""
    sources = [(PI_GROUND, 0.0), (PI_3V3, LOGIC_VOLTS), (PI_5V, 5.0)]
    sources += [(each["VOUT"], each.value) for each in circuit.all(Sort.REGULATOR)]
    return {circuit.net(source): level for source, level in sorted(sources, key=lambda s: s[1])}


def feeds(circuit: Circuit) -> list[Feed]:
    found = []
    for anode in (led[colour] for led in circuit.all(Sort.LED) for colour in _FORWARD_VOLTS):
        paths = [(0.0, anode), *((part.value, far) for part, far in circuit.resistors_at(anode))]
        found += [
            Feed(anode, source, ohms)
            for ohms, net in paths
            for source in circuit.terminals_with(net)
            if source.pin.startswith(("GPIO", "PWM"))
        ]
    return found


def outputs(circuit: Circuit) -> dict[Terminal, float]:
    """The milliamps that each GPIO and lamp output gives its LEDs and its resistors to a rail."""
    drawn = dict.fromkeys(map(gpio, circuit.build.pins.values()), 0.0)
    for feed in feeds(circuit):
        drawn[feed.source] = drawn.get(feed.source, 0) + feed.milliamps
    rails = volts(circuit)
    for source in drawn:
        for resistor, far in circuit.resistors_at(source):
            if far in rails:
                drawn[source] += _through(resistor.value + _own_ohms(source))
    return drawn


def budget(circuit: Circuit) -> list[Rail]:
    """The 3.3 V rails, and last the 5 V supply that feeds them."""
    rails = [_rail(circuit, "Pi's 3.3 V", PI_3V3, _PI_3V3_LIMIT)]
    rails += [
        _rail(circuit, "Reader rail", regulator["VOUT"], _REGULATOR_LIMIT)
        for regulator in circuit.all(Sort.REGULATOR)
    ]
    loads = {part.model: part.draw for part in circuit.all(Sort.PI) + circuit.all(Sort.SPEAKER)}
    for rail in rails:
        loads[f"{rail.name}, converted"] = _times(rail.total, LOGIC_VOLTS / 5 / _EFFICIENCY)
    return [*rails, Rail("5 V supply", PI_5V, circuit.all(Sort.SUPPLY)[0].value, loads)]


def switching_on(circuit: Circuit) -> list[Rail]:
    """Each regulator's rail while it rises, with every field off and the capacitors charging."""
    rails = []
    for output in (regulator["VOUT"] for regulator in circuit.all(Sort.REGULATOR)):
        rail = _rail(circuit, "Reader rail, as it is switched on", output, _REGULATOR_PEAK)
        farads = circuit.farads_between(output, PI_GROUND)
        farads += _READERS_OWN_FARADS * len(circuit.all(Sort.READER))
        charging = 1000 * farads * LOGIC_VOLTS / _SOFT_START
        loads = {name: draw for name, draw in rail.loads.items() if not name.startswith(_FIELDS)}
        loads[f"Charging {farads * 1e6:.0f} µF"] = Draw(charging, charging)
        rails.append(rail._replace(loads=loads))
    return rails


def _rail(circuit: Circuit, name: str, source: Terminal, limit: float) -> Rail:
    loads = defaultdict(list)
    for load, draw in _loads(circuit, source):
        loads[load].append(draw)
    return Rail(name, source, limit, {load: _sum(draws) for load, draws in loads.items()})


def _loads(circuit: Circuit, source: Terminal) -> Iterator[tuple[str, Draw]]:
    modules = [
        module
        for sort, pin in SUPPLY_PIN.items()
        for module in circuit.all(sort)
        if circuit.joined(module[pin], source)
    ]
    for module in modules:
        yield _MODULE_NAMES[module.sort], module.draw
    # Two fields are a setting away, so the budget always allows for them.
    readers = sum(module.sort is Sort.READER for module in modules)
    if fields := min(readers, max(circuit.build.fields, MOST_FIELDS)):
        yield f"{_FIELDS}, {fields} at once", _times(_FIELD, fields)
    if source == PI_3V3:
        lit = sum(feed.milliamps for feed in feeds(circuit))
        yield "Lamps", Draw(lit * _LIT_SHARE, lit)
    ground = circuit.net(PI_GROUND)
    for resistor, far in circuit.resistors_at(source):
        current = _through(resistor.value)
        yield "Resistors", Draw(current if far == ground else 0, current)


def _own_ohms(source: Terminal) -> float:
    return 0 if source.part == "Pi" else _LAMP_BOARD_OHMS


def _through(ohms: float) -> float:
    return 1000 * LOGIC_VOLTS / ohms


def _times(draw: Draw, factor: float) -> Draw:
    return Draw(draw.typical * factor, draw.worst * factor)


def _sum(draws: list[Draw]) -> Draw:
    return Draw(sum(draw.typical for draw in draws), sum(draw.worst for draw in draws))
