"""The button on a phone's page, which takes the place of a pod's while cards are dealt."""

from collections.abc import Sequence

from wolftable.core.clock import Clock
from wolftable.hardware.events import Edge
from wolftable.output.screen.frames import Lobby
from wolftable.phones.guests import Guest
from wolftable.phones.reception import Link, Reception
from wolftable.table import Activity, Table
from wolftable.table.gestures import Input

_DEALING = (Activity.DEALING, Activity.GATHERING, Activity.READY)


def is_dealing(table: Table) -> bool:
    return table.match is None and table.status.activity in _DEALING


class PhoneButtons:
    """Makes edges of the phones' presses, and silences the pods that phones stand in for."""

    def __init__(self, table: Table, reception: Reception, clock: Clock) -> None:
        self._table = table
        self._reception = reception
        self._clock = clock
        self._is_read: dict[str, bool] = {}
        """The lobby's tiles, as last drawn."""
        self._held: dict[int, tuple[Guest, Link | None]] = {}

    def follow_the_lobby(self) -> None:
        if isinstance(frame := self._table.outputs.frame, Lobby):
            self._is_read = {tile.key: tile.read for tile in frame.marks}

    @property
    def seats(self) -> list[int]:
        """Those that have joined, on pods or on phones."""
        return [int(key) for key in self._is_read if key.isdigit()]

    def text_for(self, guest: Guest) -> str | None:
        """None while their page has no button."""
        if not is_dealing(self._table) or str(guest.pod) not in self._is_read:
            return None
        if not self._is_read[str(guest.pod)]:
            return "Keep this down, and tap your card on a reader"
        is_ready = self._table.status.activity is Activity.READY
        return "Hold to begin" if is_ready else "Your card is read"

    def press(self, guest: Guest, down: bool) -> list[Edge]:
        pod = guest.pod
        if pod is None or down == (pod in self._held) or not self.text_for(guest):
            return []
        if down:
            self._held[pod] = guest, self._reception.links.get(guest)
        else:
            del self._held[pod]
        return [Edge(pod, down, self._clock.now())]

    def beside(self, wired: Sequence[Input]) -> list[Input]:
        """What the wires sensed that counts, and the end of each press that no longer does."""
        phones, buttons = self._table.phones, self._table.buttons
        events = [it for it in wired if not (isinstance(it, Edge) and it.button in phones)]
        for pod in buttons.down:
            if (pod in phones or pod in self._held) and not self._is_still_held(pod):
                self._held.pop(pod, None)
                buttons.spend(pod)
                events.append(Edge(pod, False, self._clock.now()))
        return events

    def _is_still_held(self, pod: int) -> bool:
        if pod not in self._held:
            return False
        guest, link = self._held[pod]
        is_there = guest.pod == pod and self._reception.links.get(guest) is link
        return is_there and self.text_for(guest) is not None
