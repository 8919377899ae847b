"""The Pi's GPIO header: the level on each pin, and what is wired to it."""

from collections.abc import Callable, Mapping

PinListener = Callable[[float], object]
"""A function that is given a pin's new level, from 0 to 1. Values between are PWM duties."""

Sensor = Callable[[], bool | None]
"""The level that a part puts on a pin, or None while it leaves the pin floating."""

GPIOS = range(28)


class Header:
    def __init__(self, resistors: Mapping[int, bool]) -> None:
        """`resistors` gives the level that the table's own resistors pull a free pin to."""
        self._resistors = dict(resistors)
        self.high = sum(level << pin for pin, level in resistors.items())
        """One bit for each pin, so that a multiplexer can check all its lines at once."""
        self.listeners: dict[int, PinListener] = {}
        self.sensors: dict[int, Sensor] = {}
        self.busy: set[int] = set()
        """Pins that a kernel overlay holds."""

    def watch(self, pin: int, listener: PinListener) -> None:
        self.listeners[pin] = listener

    def is_high(self, pin: int) -> bool:
        return bool(self.high >> pin & 1)

    def drive(self, pin: int, level: float) -> None:
        if level:
            self.high |= 1 << pin
        else:
            self.high &= ~(1 << pin)
        if pin in self.listeners:
            self.listeners[pin](level)

    def fit_resistor(self, pin: int, level: bool | None) -> None:
        """Changes what a free pin is pulled to, from its next release. None is nothing."""
        self._resistors.pop(pin, None)
        if level is not None:
            self._resistors[pin] = level

    def release(self, pin: int, pulled_up: bool = False) -> None:
        self.drive(pin, self._resistors.get(pin, pulled_up))
