"""Which lifted card is a look of whoever is awake."""

from dataclasses import dataclass, field

from wolftable.storage.journal import Match
from wolftable.table import CardLook, Event, Table
from wolftable_engine.choice import Choice, Picks
from wolftable_engine.places import Place


@dataclass
class Looks:
    """The cards that have been lifted in one turn, until each is taken for a look or ruled out."""

    table: Table
    match: Match
    begins: int
    """A card that was up before this is somebody else's."""
    is_unsure: bool = False
    """Cards have been up together that cannot all have been looks."""
    _lifts: list[CardLook] = field(default_factory=list)

    def note(self, event: Event | None) -> None:
        if isinstance(event, CardLook):
            self._lifts.append(event)

    def forget_those_laid_down(self) -> None:
        self._lifts = [lift for lift in self._lifts if self.table.readers.is_empty(lift.pod)]

    def take(self, choice: Choice, picked: Picks) -> Place | None:
        """The next look. It waits while a rival card is rising, which may only be a nudge."""
        legal = choice.after(picked)
        places = (*dict.fromkeys(at for at in map(self._place_of, self._lifts) if at in legal),)
        rising = [
            at for at in map(self._place_of, self.table.readers.rising.values()) if at in legal
        ]
        if len(places) > 1 and not choice.going_on_from((*picked, *places)):
            self.is_unsure, self._lifts = True, []
        elif places and (not rising or choice.going_on_from((*picked, *places, *rising))):
            self._lifts = [lift for lift in self._lifts if self._place_of(lift) != places[0]]
            return places[0]
        return None

    def _place_of(self, lift: CardLook) -> Place | None:
        place = self.match.place_on(lift.pod)
        is_as_believed = place is not None and self.match.uids[place] == lift.uid
        return place if is_as_believed and lift.began >= self.begins else None
