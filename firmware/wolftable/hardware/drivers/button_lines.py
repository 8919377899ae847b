"""Reading the buttons' lines, which are low while pressed."""

from collections.abc import Collection

from wolftable.hardware.drivers.pins import Address, Pins, in_gray_order
from wolftable.hardware.events import TABLE_BUTTON
from wolftable_wiring.build import BUTTON_ADDRESS, Build


class StraightLines:
    """The starter build's buttons, each on a pin of its own."""

    def __init__(self, pins: Pins, build: Build) -> None:
        self._lines = {seat: pins.button(f"button_{seat}") for seat in build.pod_numbers}
        self._lines[TABLE_BUTTON] = pins.button("table_button")

    def low(self) -> list[int]:
        return [button for button, line in self._lines.items() if not line.state]

    def low_among(self, buttons: Collection[int]) -> set[int]:
        return {button for button in buttons if not self._lines[button].state}


class MultiplexedLines:
    """The full build's buttons. Between calls, the multiplexer rests on channel 0."""

    def __init__(self, pins: Pins, build: Build) -> None:
        self._address = address = Address(pins, BUTTON_ADDRESS)
        self._signal, self._table = pins.button("button_signal"), pins.button("table_button")
        self._channel = channel = build.channel
        pods = in_gray_order(build, build.pod_numbers)
        self._route = [
            (pod, address.moves(channel(pod), channel(following)))
            for pod, following in zip(pods, pods[1:] + pods[:1], strict=True)
        ]

    def low(self) -> list[int]:
        signal, low = self._signal, [] if self._table.state else [TABLE_BUTTON]
        for pod, moves in self._route:  # Each pod is read, and then left for the next.
            if not signal.state:
                low.append(pod)
            for line, level in moves:
                line.state = level
        return low

    def low_among(self, buttons: Collection[int]) -> set[int]:
        return {button for button in buttons if self._is_low(button)}

    def _is_low(self, button: int) -> bool:
        if button == TABLE_BUTTON:
            return not self._table.state
        self._move(0, self._channel(button))
        is_low = not self._signal.state
        self._move(self._channel(button), 0)
        return is_low

    def _move(self, start: int, end: int) -> None:
        for line, level in self._address.moves(start, end):
            line.state = level
