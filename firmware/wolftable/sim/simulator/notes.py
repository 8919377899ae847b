"""A seat's notes of the night: what the table showed it, and what it glimpsed for itself."""

from collections.abc import Iterable, Iterator

from wolftable.sim.players.bots.party import Glimpse
from wolftable.table.views import Fact, SeatView
from wolftable.web.words import Words


def notes_of(view: SeatView, memory: Iterable[Fact | Glimpse], words: Words) -> Iterator[str]:
    """In the order in which it all happened."""
    facts: list[Fact] = []
    for each in memory:
        if isinstance(each, Glimpse):
            yield from words.notes(view, facts)
            facts = []
            who = words.place(each.seat)
            yield (
                f"You saw {who} among the wolves." if each.is_wolf else f"You caught {who} peeking."
            )
        else:
            facts.append(each)
    yield from words.notes(view, facts)
