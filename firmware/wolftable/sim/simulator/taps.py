"""Tells a tap that was meant from one that came too late, or as the second of a double tap."""

from collections.abc import Hashable
from dataclasses import dataclass

DOUBLE_TAP = 1.0
"""Seconds. A hasty second tap comes within this, before its finger knows what it will hit."""


class Edition:
    """A number that rises whenever something changes, by which an order names what it answers."""

    def __init__(self) -> None:
        self._number = 0
        self._value: object = None

    def of(self, value: object) -> int:
        if value != self._value:
            self._number, self._value = self._number + 1, value
        return self._number


@dataclass
class TapGuard:
    """Guards one row of buttons for a moment after each tap on it."""

    _until: float = 0
    _row: object = None
    _button: Hashable = None

    def allows(self, now: float, row: object, button: Hashable) -> bool:
        """Another button of an unchanged row cannot be where the finger was."""
        return now >= self._until or (row == self._row and button != self._button)

    def note(self, now: float, row: object, button: Hashable) -> None:
        self._until, self._row, self._button = now + DOUBLE_TAP, row, button
