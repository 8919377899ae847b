"""gpiozero's mock pins, joined to the emulated header, with no history kept."""

from typing import Any

from gpiozero.exc import PinSetInput
from gpiozero.pins.mock import MockFactory, MockPWMPin

from wolftable.sim.emulator.header import Header

PI_4B = "c03114"


class GpioBusyError(Exception):
    """Like `lgpio.error`, which is neither an `OSError` nor one of gpiozero's own."""

    def __init__(self) -> None:
        super().__init__("GPIO busy")
        self.value = "GPIO busy"

    def __str__(self) -> str:
        return repr(self.value)


class WiredPin(MockPWMPin):  # type: ignore[misc]
    _state: float

    def __init__(self, factory: "WiredFactory", info: Any) -> None:
        super().__init__(factory, info)
        if self._number in factory.header.busy:
            raise GpioBusyError
        self.join(factory.header)

    def join(self, header: Header) -> None:
        self._header = header
        self._sensor = header.sensors.get(self._number)
        self._listener = header.listeners.get(self._number)
        self._bit = 1 << self._number

    def _get_state(self) -> float:
        if self._function == "output":
            return self._state
        level = None if self._sensor is None else self._sensor()
        return self._header.is_high(self._number) if level is None else level

    def _set_state(self, value: float) -> None:
        if self._function == "input":
            raise PinSetInput(f"cannot set state of pin {self!r}")
        self._state = value
        if self._listener is not None:
            self._header.drive(self._number, value)
        elif value:
            self._header.high |= self._bit
        else:
            self._header.high &= ~self._bit

    # gpiozero's own property goes through a lambda, and this is the emulator's busiest path.
    state = property(_get_state, _set_state)

    def _set_function(self, value: str) -> None:
        super()._set_function(value)
        if value == "output":
            self._set_state(0)  # lgpio claims every output low, and only then sets its level.

    def _set_pull(self, value: str) -> None:
        super()._set_pull(value)
        self._header.release(self._number, pulled_up=value == "up")

    def _set_frequency(self, value: float | None) -> None:
        """Starts or ends PWM. Its end drives the pin low, which closing a plain output does not."""
        if value is None and self.frequency is not None:
            self._set_state(0)
        self._frequency = value

    def _change_state(self, value: float) -> bool:
        """Keeps no history and reports no edge, since the table polls."""
        return False


class WiredFactory(MockFactory):  # type: ignore[misc]
    def __init__(self, header: Header) -> None:
        super().__init__(revision=PI_4B, pin_class=WiredPin)
        self.header = header

    def disconnect(self) -> None:
        """Cuts the pins off from the table."""
        self.header = Header({})
        self.header.high = -1  # So that no button seems pressed.
        for pin in self.pins.values():
            pin.join(self.header)
