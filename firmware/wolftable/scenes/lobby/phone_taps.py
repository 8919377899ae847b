"""Telling a phone player's tap on a pod or a pad from a card that is laid there."""

from dataclasses import dataclass

from wolftable.core.clock import SECOND
from wolftable.hardware.events import ReaderState, Reading
from wolftable.table import Table

_LONGEST_TAP = 5 * SECOND
"""Unless the phone's button is still down."""


@dataclass(frozen=True)
class PhoneTap:
    """A card that came onto a reader while a phone's button was down."""

    phone: int
    uid: str
    pressed: int
    began: int


class PhoneTaps:
    """Everybody deals at once, so a card is a phone's only when it has left the reader again."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._begun: dict[int, PhoneTap] = {}
        """By reader."""

    def begin(self, reader: int, uid: str, phone: int) -> None:
        table = self._table
        self._begun[reader] = PhoneTap(phone, uid, table.buttons.down[phone], table.now)

    def ended_by(self, reading: Reading) -> PhoneTap | None:
        table, tap = self._table, self._begun.get(reading.pod)
        is_blind = reading.state in (ReaderState.UNREADABLE, ReaderState.DEAD)
        if tap is None or is_blind or reading.uid == tap.uid:
            return None
        del self._begun[reading.pod]
        is_still_down = table.buttons.down.get(tap.phone) == tap.pressed
        is_in_time = is_still_down or table.now - tap.began <= _LONGEST_TAP
        return tap if is_in_time and tap.phone in table.phones else None

    def forget(self) -> None:
        self._begun.clear()
