"""What a waking seat may choose: the role's own rules, run on no more than that seat knows."""

from contextlib import closing, suppress
from functools import lru_cache

from wolftable_engine.asks import Call, Turn
from wolftable_engine.choice import Choice
from wolftable_engine.deal import Deal
from wolftable_engine.decks import RULEBOOKS
from wolftable_engine.facts import PublicFacts
from wolftable_engine.one_night.roles import ROLES
from wolftable_engine.places import Seat
from wolftable_engine.roles import Role
from wolftable_engine.village import Village


@lru_cache(maxsize=64)
def choice_of(
    public: PublicFacts,
    call: Call,
    turn: Turn,
    awake: tuple[Seat, ...],
    living: tuple[Seat, ...],
    copied: Role | None = None,
) -> Choice | None:
    """`copied` is the role that the doppelganger has become, if she is among those awake."""
    role, first_turn = call.role, call.turns[0]
    if copied and call.name == Role.DOPPELGANGER and turn != first_turn:
        if not ROLES[copied].copy_acts_at_once:
            return None
        role, first_turn = copied, turn
    cards = tuple(role if seat in awake else Role.VILLAGER for seat in public.seats)
    village = Village(
        Deal(public.game, cards, options=public.options), RULEBOOKS[public.game].circles
    )
    village.center = public.center
    village.deck, village.living, village.turn = frozenset(public.deck), living, first_turn.name
    script = RULEBOOKS[public.game].roles[role].act_together(village, awake)
    with closing(script), suppress(StopIteration):
        choice: Choice = script.send(None)
        while choice.turn != turn.name:
            choice = script.send(choice.passing)
        return choice if turn.picks else None
    return None
