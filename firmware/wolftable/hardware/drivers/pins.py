"""The header's pins by the names of their signals, and the multiplexers that hang on them."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, Protocol

from gpiozero import Factory, InputDevice, OutputDevice, PWMOutputDevice

from wolftable.core.errors import TableError
from wolftable.hardware.events import AddressWire, Mux
from wolftable_wiring.build import Build

PWM_HZ = 200
GRAY_CODE = tuple(n ^ n >> 1 for n in range(16))


class Pin(Protocol):
    """A gpiozero device's `pin`. Its state is several times quicker than the device's value."""

    state: float


class Pins:
    def __init__(self, factory: Factory, build: Build) -> None:
        self._factory = factory
        self._numbers = build.pins
        self._devices: dict[str, Any] = {}

    def output(self, signal: str, *, high: bool = False) -> Pin:
        return self._claim(OutputDevice, signal, initial_value=high)

    def dimmer(self, signal: str) -> Pin:
        return self._claim(PWMOutputDevice, signal, frequency=PWM_HZ)

    def button(self, signal: str) -> Pin:
        """An input that is low while pressed. It is polled: edges mean nothing behind a mux."""
        return self._claim(InputDevice, signal, pull_up=True)

    def is_pulled_up(self, signal: str) -> bool:
        """Lets go of a pin, and says whether a resistor at the far end of its wire lifts it."""
        return bool(self._claim(InputDevice, signal, pull_up=False).state)

    def close(self) -> None:
        while self._devices:
            with suppress(Exception):  # One pin that will not let go must not keep the others.
                self._devices.popitem()[1].close()

    def _claim(self, kind: type, signal: str, **options: object) -> Pin:
        """Claims a pin. If it was claimed before, the earlier `Pin` must not be used again."""
        number = self._numbers[signal]
        try:
            if signal in self._devices:
                self._devices.pop(signal).close()
            device = kind(number, pin_factory=self._factory, **options)
        except Exception as error:  # gpiozero, lgpio and RPi.GPIO share no narrower class.
            raise TableError(
                f"GPIO{number} ({signal}) cannot be opened: {error}. Stop any other program that "
                "uses it, take out any overlay in /boot/firmware/config.txt that holds it, or "
                "give the signal another pin in the settings."
            ) from error
        self._devices[signal] = device
        pin: Pin = device.pin
        return pin


class Address:
    """A multiplexer's address lines, lowest bit first. They start at channel 0."""

    def __init__(self, pins: Pins, signals: Sequence[str]) -> None:
        self._lines = [pins.output(signal) for signal in signals]

    def moves(self, start: int, end: int) -> list[tuple[Pin, int]]:
        """The lines to set, and their levels, to get from one channel to another."""
        return [
            (line, end >> bit & 1)
            for bit, line in enumerate(self._lines)
            if (start ^ end) >> bit & 1
        ]


def in_gray_order(build: Build, pods: Iterable[int]) -> list[int]:
    """The order that changes the fewest address lines."""
    return sorted(pods, key=lambda pod: GRAY_CODE.index(build.channel(pod) % 16))


def wire_between(mux: Mux, one: int, other: int) -> AddressWire | None:
    """The address wire that alone tells two channels apart."""
    difference = one ^ other
    return AddressWire(mux, difference.bit_length() - 1) if difference.bit_count() == 1 else None
