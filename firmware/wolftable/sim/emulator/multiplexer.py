"""The CD74HC4067: one of sixteen channels, chosen by the levels on four address pins."""

from collections.abc import Mapping, Sequence
from typing import Generic, TypeVar

from wolftable.sim.emulator.costs import HostCosts
from wolftable.sim.emulator.header import Header
from wolftable.sim.emulator.timeline import Timeline

T = TypeVar("T")


class Multiplexer(Generic[T]):
    def __init__(
        self,
        channels: Mapping[int, T],
        address_pins: Sequence[int],
        enable_pin: int | None,
        header: Header,
        timeline: Timeline,
        host: HostCosts,
    ) -> None:
        self._channels = channels
        self._address_pins = address_pins
        self._header = header
        self._timeline = timeline
        self._host = host
        self._mask = sum(1 << pin for pin in (*address_pins, enable_pin) if pin is not None)
        self._stuck: dict[int, bool] = {}
        self._routes: dict[int, tuple[int, T | None]] = {}
        self._selected: T | None = None
        self._lines = -1
        self._address = 0
        self.passed_through: list[T] = []
        """The parts that were connected while the address changed with the enable pin low."""
        for pin in address_pins if enable_pin is not None else ():
            header.watch(pin, self._note_address_change)

    def stick(self, bit: int, level: bool | None) -> None:
        """Holds an address line at a level whatever the Pi drives. None joins it up again."""
        if level is None:
            self._stuck.pop(bit, None)
        else:
            self._stuck[bit] = level
        self._routes.clear()
        self._lines = -1

    def selected(self) -> T | None:
        """The connected part. A new address is paid for here, however many pins it took to set."""
        lines = self._header.high & self._mask
        if lines != self._lines:
            self._lines = lines
            address, self._selected = self._routes.get(lines) or self._route(lines)
            if address != self._address:
                self._address = address
                if (clock := self._timeline.virtual) is not None:
                    clock.time += self._host.address_change
        return self._selected

    def _note_address_change(self, level: float) -> None:
        """The lines change one at a time, and an enabled chip follows every step."""
        lines = self._header.high & self._mask
        _, part = self._routes.get(lines) or self._route(lines)
        if part is not None and lines != self._lines:
            self.passed_through.append(part)

    def _route(self, lines: int) -> tuple[int, T | None]:
        levels = {bit: bool(lines >> pin & 1) for bit, pin in enumerate(self._address_pins)}
        address = sum(level << bit for bit, level in levels.items())
        channel = sum(level << bit for bit, level in (levels | self._stuck).items())
        disabled = lines & ~sum(1 << pin for pin in self._address_pins)
        self._routes[lines] = address, None if disabled else self._channels.get(channel)
        return self._routes[lines]
