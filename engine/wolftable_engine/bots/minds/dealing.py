"""A beam search for the likeliest ways to give each seat one of its accounts."""

from collections.abc import Sequence
from operator import itemgetter

from wolftable_engine.bots.minds.accounts import COUNT, GUARDS, Account, packed
from wolftable_engine.facts import PublicFacts

WIDTH = 80
"""How many deals are kept."""
_SHORTLIST = 2 * WIDTH

_PartDeal = tuple[float, int, int, int, int, tuple[Account, ...]]
"""A deal under way: its weight, the cards undealt and those not spoken for, then what it has
dealt and banned, and its accounts. A plain tuple, since thousands are made for one thought."""

_Stake = tuple[int, int, int, float]
"""The card, bans and needs of a seat's true account, and what a deal loses by ruling it out."""


def deals(
    public: PublicFacts, seats: list[list[Account]], negligible: float
) -> list[tuple[float, tuple[Account, ...]]]:
    """The likeliest ways to give each seat one of its accounts, the likeliest first.

    With nothing negligible it is a second try, so it does not look ahead, and keeps other deals.
    """
    whole = packed(public.deck)
    kept: list[_PartDeal] = [(1, whole, whole | GUARDS, 0, 0, ())]
    for done, accounts in enumerate(seats, 1):
        longer = _extended(kept, accounts, negligible)
        later = seats[done:] if negligible else []
        kept = _most_promising(longer, later) if len(longer) > WIDTH else longer
    return sorted(((deal[0], deal[-1]) for deal in kept), key=itemgetter(0), reverse=True)


def _extended(kept: list[_PartDeal], accounts: list[Account], negligible: float) -> list[_PartDeal]:
    """The deals with one more seat in them."""
    longer: list[_PartDeal] = []
    floor = 0.0
    for weight, deck, free, dealt, banned, chosen in kept:
        for account in accounts:
            likelihood, card, bans, count_at, needs, _, _, _ = account
            if (likely := weight * likelihood) < floor:
                break
            if (free - needs) & GUARDS != GUARDS or card & banned or bans & dealt:
                continue
            likely *= deck >> count_at & COUNT
            rest, so_far = deck - (1 << count_at), (*chosen, account)
            longer.append((likely, rest, free - needs, dealt | card, banned | bans, so_far))
            floor = max(floor, likely * negligible)
        if len(longer) > 2 * _SHORTLIST:
            longer = sorted(longer, key=itemgetter(0), reverse=True)[:_SHORTLIST]
            floor = max(floor, longer[-1][0])
    return longer


def _most_promising(dealt: list[_PartDeal], later: Sequence[list[Account]]) -> list[_PartDeal]:
    """A deal pays now for the later seats that it makes liars of.

    Otherwise, of two who claim one card, whoever is dealt first would be believed.
    """
    stakes = [*filter(None, map(_stake, later))]

    def promise(deal: _PartDeal) -> float:
        weight, _, free, dealt, banned, _ = deal
        for card, bans, needs, loss in stakes:
            if (free - needs) & GUARDS != GUARDS or card & banned or bans & dealt:
                weight *= loss
        return weight

    return sorted(dealt, key=promise if stakes else itemgetter(0), reverse=True)[:WIDTH]


def _stake(accounts: list[Account]) -> _Stake | None:
    """None for a seat that has told nothing, or has no second account."""
    true = next((account for account in accounts if account.true), None)
    fallback = next((account for account in accounts if account is not true), None)
    if not true or not fallback:
        return None
    return true.card, true.bans, true.needs, min(fallback.likelihood / true.likelihood, 1)
