"""The one way in which both games call their roles."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

from wolftable_engine.asks import Call, Dusk, Sleep, Wake
from wolftable_engine.cards import Role, Seat
from wolftable_engine.deal import Option
from wolftable_engine.rulebook import Outlook, Part, Rulebook
from wolftable_engine.village import Village


class Summons(NamedTuple):
    """A call and its two ends, made once for all the games with one deck."""

    part: Part
    call: Call
    wake: Callable[[tuple[Seat, ...]], Wake]
    sleep: Sleep


@lru_cache(maxsize=32)
def plan(
    book: Rulebook, deck: frozenset[Role], options: frozenset[Option], first: bool, living: int
) -> tuple[Summons, ...]:
    """A night's calls, in order. Every role in the deck is called, wherever its card lies."""
    night = Outlook(deck, options, first, living)
    calls = [
        (place, Summons(part, call, lru_cache(partial(Wake, call)), Sleep(call)))
        for role, part in book.parts.items()
        if role in deck
        for place, call in part.calls(night).items()
    ]
    return tuple(summons for _, summons in sorted(calls, key=lambda placed: placed[0]))


async def nightfall(village: Village, book: Rulebook) -> None:
    await Dusk(village.round)
    tonight = plan(book, village.deck, village.options, village.round == 1, len(village.living))
    for part, call, wake, sleep in tonight:
        seats = village.wakers(call.name)
        for seat in seats:
            part.wake(village, seat)
        await wake(seats)
        if seats and call.turns[0].picks:
            village.turn = call.turns[0].name
            await part.act_together(village, seats)
        await sleep
