"""What a waking seat may choose, worked out from what it knows, as a player would."""

from collections.abc import Collection
from functools import partial

from wolftable_engine.asks import Choice
from wolftable_engine.cards import CENTER, Role, Seat
from wolftable_engine.deal import Option
from wolftable_engine.moves import Verb


def choice_of(
    seat: Seat,
    role: Role,
    turn: str,
    living: tuple[Seat, ...],
    partners: Collection[Seat],
    options: Collection[Option],
) -> Choice | None:
    """`role` is the one that the seat acts as: for the doppelganger, the one that she copied."""
    may = partial(Choice, turn, seat, (seat, *partners))
    others = tuple(other for other in living if other != seat)
    match role, turn:
        case _, "copy":
            return may(Verb.COPIES, one=others, looks=True)
        case Role.WEREWOLF, "look" if not partners:
            return may(Verb.VIEWS, one=CENTER, looks=True)
        case Role.SEER, "look" | "act":
            return may(Verb.VIEWS, one=others + CENTER, two=CENTER, looks=True)
        case Role.ROBBER, _:
            return may(Verb.ROBS, one=others)
        case Role.TROUBLEMAKER, _:
            return may(Verb.SWAPS, two=others)
        case Role.DRUNK, _:
            return may(Verb.TAKES, one=CENTER, must=True)
        case _, "bind":
            return may(Verb.BINDS, two=living)
        case _, "kill" | "catch":
            return may(Verb(turn), one=tuple(other for other in others if other not in partners))
        case _, "heal":
            return may(Verb.HEAL, one=living if partners or Option.SELF_HEAL in options else others)
        case _, "ask":
            return may(Verb.VIEWS, one=others)
    return None
