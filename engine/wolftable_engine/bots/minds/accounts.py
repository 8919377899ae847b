"""The ways to account for one seat's story of One Night: it is true, or it hides another card."""

from collections.abc import Iterable
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from wolftable_engine.bots.readings import met_as
from wolftable_engine.bots.remarks import Remark, RemarkKind
from wolftable_engine.bots.stories import Story
from wolftable_engine.bots.testimony import Testimony
from wolftable_engine.facts import PublicFacts
from wolftable_engine.values import Center, Place, Role, Seat

# How people talk, as the bots suppose. Only what is said counts, never when or in what words.
_QUIET, _QUIET_IF_SHADY = 0.1, 0.5
_OWNING_UP = 0.25  # A shady card is admitted, mostly by one who thinks that it has moved on.
_CHANGING_A_TRUE_STORY = 0.15
_IDLE_BLUFF = 0.01
_FALSE_CONFESSION = 0.06  # The tanner and the minion want the votes; a wolf, to seem swapped.
_NAMING_A_CARD = 0.4  # A liar's chance of naming just this card. He tailors it to what he hears.
TURNING = 0.3
"""About how often these roles find themselves with a shady card, and so with a reason to lie."""
TURNCOATS = frozenset({Role.DOPPELGANGER, Role.ROBBER, Role.INSOMNIAC})

WIDTH = 80
"""How many deals are kept."""

_NUMBERS = {role: number for number, role in enumerate(Role)}
_COUNT_BITS = 5
_COUNT = 2**_COUNT_BITS - 1
_GUARDS = sum(1 << _COUNT_BITS * (number + 1) - 1 for number in _NUMBERS.values())
"""The top bit of each count in a packed deck. Taking a card that is not there clears one."""


class Account(NamedTuple):
    """One way to explain a seat's story: the role that it was really dealt."""

    likelihood: float
    """Of the seat saying what it said, if it was dealt this role."""
    card: int
    """The bit for this role at this seat."""
    bans: int
    """The bits of the cards that cannot have been dealt if this account holds."""
    count_at: int
    """Where a packed deck keeps its count of this role."""
    needs: int
    """The packed cards that it uses up: its own, and those that it saw in the centre."""
    role: Role
    story: Story
    true: bool


_PartDeal = tuple[float, int, int, int, int, tuple[Account, ...]]
"""A deal under way: its weight, the cards undealt and those not spoken for, then what it has
dealt and banned, and its accounts. A plain tuple, since thousands are made for one thought."""


def _packed(cards: Iterable[Role]) -> int:
    """Cards as one number, with a few bits for the count of each role."""
    return sum(1 << _COUNT_BITS * _NUMBERS[card] for card in cards)


@lru_cache(maxsize=8192)
def accounts_of(public: PublicFacts, heard: Testimony, moved: frozenset[Place]) -> list[Account]:
    """Every account of a testimony, likeliest first. `moved` cards may have left their places."""
    story = heard.story
    if story.role is None:
        chances = {
            role: _QUIET_IF_SHADY if role in public.shady else _QUIET for role in public.deck
        }
    else:
        tale = _NAMING_A_CARD ** sum(told.role is not None for told in story.reports)
        chances = {role: tale * _lying(public, role, story.role) for role in public.deck}
    accounts = [_account(chance, role, story, False) for role, chance in chances.items()]
    for weight, reading in heard.readings:
        honesty = _CHANGING_A_TRUE_STORY if heard.changed else 1.0
        if reading.last_held in public.shady:
            honesty = _OWNING_UP
        accounts.append(taken_as_true(public, reading, moved)._replace(likelihood=weight * honesty))
    return sorted(accounts, reverse=True, key=lambda account: account.likelihood)


@lru_cache(maxsize=8192)
def taken_as_true(public: PublicFacts, story: Story, moved: frozenset[Place]) -> Account:
    assert story.role
    bans, cards = 0, [story.role]
    for report in story.reports:
        bans |= _ruled_out(public, report, moved)
        # Only the seer's looks count here, as two who saw one card would use it up twice.
        # The doppelganger's card may have come there since the deal.
        at_center = story.role is Role.SEER and isinstance(report.places[0], Center)
        if at_center and report.role is not Role.DOPPELGANGER:
            cards.append(report.card)
    return _account(1.0, story.role, story, True)._replace(bans=bans, needs=_packed(cards))


def deals(
    public: PublicFacts, seats: list[list[Account]], negligible: float
) -> list[tuple[float, tuple[Account, ...]]]:
    """The likeliest ways to give each seat one of its accounts, the likeliest first."""
    whole = _packed(public.deck)
    kept: list[_PartDeal] = [(1, whole, whole | _GUARDS, 0, 0, ())]
    for accounts in seats:
        longer: list[_PartDeal] = []
        floor = 0.0
        for weight, deck, free, dealt, banned, chosen in kept:
            for account in accounts:
                likelihood, card, bans, count_at, needs, _, _, _ = account
                if (likely := weight * likelihood) < floor:
                    break
                if (free - needs) & _GUARDS != _GUARDS or card & banned or bans & dealt:
                    continue
                likely *= deck >> count_at & _COUNT
                rest, so_far = deck - (1 << count_at), (*chosen, account)
                longer.append((likely, rest, free - needs, dealt | card, banned | bans, so_far))
                floor = max(floor, likely * negligible)
            if len(longer) > 2 * WIDTH:
                longer = _likeliest(longer)
                floor = max(floor, longer[-1][0] / 2)  # Halved, as twin cards double a weight.
        kept = _likeliest(longer)
    return [(deal[0], deal[-1]) for deal in kept]


def _likeliest(dealt: list[_PartDeal]) -> list[_PartDeal]:
    return sorted(dealt, key=itemgetter(0), reverse=True)[:WIDTH]


def _account(likelihood: float, role: Role, story: Story, true: bool) -> Account:
    count_at = _COUNT_BITS * _NUMBERS[role]
    return Account(
        likelihood, _bit(story.seat, role), 0, count_at, 1 << count_at, role, story, true
    )


def _lying(public: PublicFacts, role: Role, claimed: Role) -> float:
    """The chance that a seat dealt `role` tells a false story of being `claimed`."""
    if claimed in public.shady:
        return _FALSE_CONFESSION if role in public.shady else _IDLE_BLUFF / 4
    motive = 1.0 if role in public.shady else TURNING if role in TURNCOATS else _IDLE_BLUFF
    covers = sum(card not in public.shady for card in public.deck)
    if role is claimed and role in TURNCOATS:
        return motive / 2  # The best cover is the card that nobody else can claim.
    return motive * max(public.copies[claimed], 0.1) / max(covers, 1)


def _ruled_out(public: PublicFacts, report: Remark, moved: frozenset[Place]) -> int:
    """What a true report says of the deal alone. The rest is checked by playing the night."""
    bans = 0
    if report.kind is RemarkKind.MEETING:
        for seat in public.seats:
            if seat in report.places:
                bans |= _all_but(seat, *met_as(public, report.card), Role.DOPPELGANGER)
            elif seat != report.by:
                bans |= sum(_bit(seat, role) for role in met_as(public, report.card))
    elif report.role and isinstance(seen := report.places[0], int) and seen != report.by:
        # A doppelganger who robbed somebody need not have said whom.
        may_have_moved = seen in moved or (bool(moved) and report.role is Role.DOPPELGANGER)
        as_dealt = report.kind is RemarkKind.COPY or not may_have_moved
        bans = _all_but(seen, report.role) if as_dealt else 0
    return bans


def _bit(seat: Seat, role: Role) -> int:
    return 1 << seat * len(_NUMBERS) + _NUMBERS[role]


def _all_but(seat: Seat, *roles: Role) -> int:
    return sum(_bit(seat, role) for role in _NUMBERS if role not in roles)
