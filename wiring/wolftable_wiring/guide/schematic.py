"""Draws a schematic row by row, taking each wire, pin number and value from the circuit.

The Pi, or a pod's header, is a tall box on the left. Modules stand in a column to its right.
"""

import re
from collections.abc import Sequence
from typing import Literal

import schemdraw
from schemdraw import elements as symbols
from schemdraw.segments import Segment, SegmentText

from wolftable_wiring.circuit import (
    PI_3V3,
    PI_GROUND,
    Circuit,
    Link,
    Net,
    Part,
    Sort,
    Stage,
    Terminal,
    header_place,
)
from wolftable_wiring.design import CABLE, READER_POWER
from wolftable_wiring.guide.pictures import figure
from wolftable_wiring.header import SUPPLY_PINS

Point = tuple[float, float]

# Across the sheet, in schemdraw's units.
_SOURCE, _SUPPLY, _SHUNT, _TRUNKS, _MODULE, _MODULE_END = 3.0, 5.8, 7.2, 10.0, 13.4, 17.0
_TIE, _OUTPUT_SHUNT, _OUTPUT, _WIDTH = 12.6, 20.6, 23.0, 26.2
_ROW, _BODY, _BRANCH = 0.72, 1.4, 2.5  # A branch is a body and its supply symbol.
_POINTS_PER_UNIT = 36

schemdraw.svgconfig.text = "text"  # Otherwise it draws letters as curves, if ziamath is installed.


class Sheet:
    """One schematic, drawn from the top down as its parts are added."""

    def __init__(self, circuit: Circuit, source: Part, *stages: Stage) -> None:
        self._circuit = circuit
        self._source = source
        self._passives = [
            link for link in circuit.links if link.through and link.stage in stages and link.pod < 2
        ]
        self._rails = {
            circuit.net(PI_3V3): "Pi 3.3 V",
            circuit.net(READER_POWER): "reader 3.3 V",
            circuit.net(PI_GROUND): "",
        }
        self._trunks: dict[Net, tuple[float, list[float]]] = {}
        self._source_rows: dict[Net, float] = {}
        self._y = 0.0
        self._drawing = schemdraw.Drawing(canvas="svg", show=False)

    def supplies(self, power: Terminal, ground: Terminal) -> None:
        for terminal in (power, ground):
            self._y -= _ROW * 1.3
            self._source_pin(terminal)
            self._line((_SOURCE, self._y), (_SUPPLY, self._y))
            self._rail(self._circuit.net(terminal), (_SUPPLY, self._y))

    def module(
        self, part: Part, pins: Sequence[str], supply: str = "VCC", output: str = ""
    ) -> None:
        self._y -= 1.2
        top = self._y
        for pin in pins:
            self._row(part[pin], _MODULE)
            self._text(pin, (_MODULE + 0.15, self._y))
            below = self._room_below(part[pin])
            self._y -= below if pin != pins[-1] else 0
        bottom = min(self._y - 0.5, top - (3.7 if output else 3))
        self._box(_MODULE, top, _MODULE_END, bottom)
        self._text(_title(part), ((_MODULE + _MODULE_END) / 2, top + 0.4), "center")
        self._supply(part[supply], part["GND"], top - 0.5, bottom + 0.5)
        if output:
            self._output(part[output], (top + bottom) / 2)
        self._y = min(bottom - 0.2, self._y - below)

    def button(self, part: Part) -> None:
        self._y -= 0 if self._passives_at(part["leg A"]) else 1.4
        self._row(part["leg A"], _MODULE)
        y = self._y
        self._between(symbols.Button, (_MODULE, y), (_MODULE + 2.6, y))
        self._text(part.name, (_MODULE + 1.3, y + 0.85), "center")
        self._text("A", (_MODULE + 0.6, y - 0.45), "center")
        self._text("B", (_MODULE + 2, y - 0.45), "center")
        ((link, far),) = self._passives_at(part["leg B"])
        self._in_line(link, _MODULE + 2.6, _MODULE_END + 2.6)
        self._rail(far, (_MODULE_END + 2.6, y))
        self._y -= max(self._room_below(part["leg A"]), _ROW)

    def led(self, part: Part, colours: Sequence[str]) -> None:
        for colour in colours:
            self._row(part[colour], _MODULE)
            self._between(symbols.LED, (_MODULE, self._y), (_MODULE_END, self._y))
            self._text(colour, (_MODULE + 1.2, self._y + 0.4), "right")
            if colour != colours[0]:
                self._line((_MODULE_END, self._y), (_MODULE_END, self._y + _ROW * 2))
                self._dot((_MODULE_END, self._y))
        self._rail(self._circuit.net(part["cathode"]), (_MODULE_END, self._y))
        self._text(part.model, (_MODULE_END + 0.5, self._y + _ROW * (len(colours) - 1)))
        self._y -= _ROW

    def finish(self, caption: str) -> str:
        for x, rows in self._trunks.values():
            self._line((x, rows[0]), (x, rows[-1]))
            for y in rows[:-1]:
                self._dot((x, y))
        self._box(0, -0.2, _SOURCE, min(self._source_rows.values()) - 0.7)
        name = "Pi header" if self._source.sort is Sort.PI else self._source.name
        self._text(name, (_SOURCE / 2, 0.2), "center")
        size = (_WIDTH + 0.4, 1.2 - self._y)
        view = [round(each * _POINTS_PER_UNIT) for each in (-0.2, -0.7, *size)]
        return figure(_compact(self._drawing.get_imagedata("svg").decode()), view, caption)

    def _row(self, terminal: Terminal, x: float) -> None:
        """Draws everything to the left of a pin, on the next free row."""
        net = self._circuit.net(terminal)
        if net in self._rails:
            self._y -= _ROW
            self._line((_TIE, self._y), (x, self._y))
            self._rail(net, (_TIE, self._y))
        elif net in self._source_rows:
            self._y -= _ROW
            place = _TRUNKS + 0.5 * len(self._trunks)
            trunk, rows = self._trunks.setdefault(net, (place, [self._source_rows[net]]))
            rows.append(self._y)
            self._line((trunk, self._y), (x, self._y))
        else:
            self._run(terminal, x)

    def _run(self, terminal: Terminal, x: float) -> None:
        passives = self._passives_at(terminal)
        series = [(link, far) for link, far in passives if far not in self._rails]
        pulled_up = any(self._rails.get(far) for _, far in passives)
        self._y -= _BRANCH + 0.3 if pulled_up else _ROW * (2 if series else 1)
        start = _SHUNT
        if source := self._source_on(series[0][1] if series else terminal):
            self._source_pin(source)
            start = _SOURCE
        for link, _ in series:
            start = _SHUNT + 1.2
            self._in_line(link, _SOURCE, start)
        self._line((start, self._y), (x, self._y))
        self._shunts(terminal, (_SHUNT, self._y))

    def _room_below(self, terminal: Terminal) -> float:
        net = self._circuit.net(terminal)
        if net in self._rails:
            return 0.4
        grounded = any(self._rails.get(far) == "" for _, far in self._passives_at(terminal))
        return _BRANCH - _ROW + 0.3 if grounded else 0

    def _shunts(self, terminal: Terminal, at: Point) -> None:
        for link, far in self._passives_at(terminal):
            if far in self._rails:
                end = (at[0], at[1] + (_BODY if self._rails[far] else -_BODY))
                self._upright(link, at, end)
                self._rail(far, end)
                self._dot(at)

    def _supply(self, power: Terminal, ground: Terminal, top: float, bottom: float) -> None:
        """Draws a module's supply pins, on its right, with whatever lies across them."""
        earth = self._circuit.net(ground)
        across = [link for link, far in self._passives_at(power) if far == earth]
        places = [_MODULE_END + 1.4 + 2.8 * index for index in range(len(across) or 1)]
        for terminal, y in ((power, top), (ground, bottom)):
            self._text(terminal.pin, (_MODULE_END - 0.15, y), "right")
            self._line((_MODULE_END, y), (places[-1], y))
            self._rail(self._circuit.net(terminal), (places[0], y))
            if across:
                self._dot((places[0], y))
        for link, x in zip(across, places, strict=False):
            self._upright(link, (x, top), (x, bottom))

    def _output(self, terminal: Terminal, y: float) -> None:
        socket = next(end for end in self._circuit.terminals_with(terminal) if end.part == "socket")
        self._text(terminal.pin, (_MODULE_END - 0.15, y), "right")
        self._line((_MODULE_END, y), (_OUTPUT, y))
        self._shunts(terminal, (_OUTPUT_SHUNT, y))
        self._box(_OUTPUT, y + 0.65, _WIDTH, y - 0.65)
        self._text(f"socket {socket.pod}", ((_OUTPUT + _WIDTH) / 2, y + 0.25), "center")
        self._text(f"{socket.pin}, {_wire(socket)}", ((_OUTPUT + _WIDTH) / 2, y - 0.25), "center")

    def _source_on(self, terminal: Terminal) -> Terminal | None:
        owner = (self._source.name, self._source.pod)
        ends = [
            end for end in self._circuit.terminals_with(terminal) if (end.part, end.pod) == owner
        ]
        return min(ends, default=None)

    def _source_pin(self, terminal: Terminal) -> None:
        if place := terminal.part == "Pi" and header_place(terminal):
            name, number = SUPPLY_PINS.get(place, terminal.pin), f"pin {place}"
        else:
            name, number = _wire(terminal), terminal.pin
        self._text(name, (_SOURCE - 0.15, self._y), "right")
        self._text(number, (_SOURCE + 0.12, self._y + 0.27))
        self._source_rows[self._circuit.net(terminal)] = self._y

    def _passives_at(self, terminal: Terminal) -> list[tuple[Link, Net]]:
        return [
            (link, self._circuit.net(far))
            for link in self._passives
            for near, far in ((link.start, link.end), (link.end, link.start))
            if self._circuit.joined(near, terminal)
        ]

    def _in_line(self, link: Link, left: float, right: float) -> None:
        assert link.through
        self._between(symbols.Resistor, (left, self._y), (right, self._y))
        label = f"{link.through.name} {link.through.model}"
        self._text(label, ((left + right) / 2 + 0.2, self._y + 0.6), "center")

    def _upright(self, link: Link, start: Point, end: Point) -> None:
        assert link.through
        part, middle = link.through, (start[1] + end[1]) / 2
        is_resistor = part.sort is Sort.RESISTOR
        self._between(symbols.Resistor if is_resistor else symbols.Capacitor, start, end)
        if part.is_polarised:
            self._text("+", (start[0] - 0.3, middle + 0.35), "center")
        self._text(part.name, (start[0] + 0.45, middle + 0.22))
        self._text(part.model, (start[0] + 0.45, middle - 0.22))

    def _rail(self, net: Net, at: Point) -> None:
        name = self._rails[net]
        symbol: type[symbols.Element] = symbols.Vdd if name else symbols.Ground
        self._drawing.add(symbol().right().at(at))
        self._text(name, (at[0], at[1] + 0.7), "center")

    def _between(self, symbol: type[symbols.Element2Term], start: Point, end: Point) -> None:
        self._drawing.add(symbol().endpoints(start, end))

    def _dot(self, at: Point) -> None:
        self._drawing.add(symbols.Dot(radius=0.09).at(at))

    def _line(self, *points: Point) -> None:
        self._plain(Segment(points))

    def _box(self, left: float, top: float, right: float, bottom: float) -> None:
        corners = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
        self._plain(Segment(corners, fill="#f1eee6", zorder=0))

    def _text(
        self, text: str, at: Point, side: Literal["left", "center", "right"] = "left"
    ) -> None:
        self._plain(SegmentText(at, text, align=(side, "center")))

    def _plain(self, segment: Segment | SegmentText) -> None:
        element = symbols.Element()
        element.segments.append(segment)
        self._drawing.add(element.right().at((0, 0)))


def _title(part: Part) -> str:
    if part.sort is Sort.LAMP_BOARD:
        return f"{part.name}, {int(part.value):#04x}"
    return part.name


def _wire(connector_pin: Terminal) -> str:
    return CABLE[int(connector_pin.pin.removeprefix("pin ")) - 1]


def _compact(svg: str) -> str:
    """The drawing's shapes, one to a line, without digits that differ between computers."""
    shapes = svg[svg.index(">") + 1 : svg.rindex("</svg>")]
    shapes = re.sub(r"-?\d+\.\d+(e-\d+)?", _rounded, shapes)
    # The page's style sheet says once what schemdraw repeats on every shape.
    shapes = re.sub(r'style="[^"]*?fill:([^;]+);[^"]*" ', r'fill="\1"', shapes)
    shapes = re.sub(r' (dominant-baseline|font-size|font-family)="[^"]*"', "", shapes)
    return '<g class="sheet">' + re.sub(r"<(?!/|tspan)", "\n<", shapes) + "</g>"


def _rounded(number: re.Match[str]) -> str:
    return f"{round(float(number[0]) + 1e-6, 1) + 0.0:g}"
