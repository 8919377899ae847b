"""The ways to account for one seat's story of One Night: it is true, or it hides another card."""

from collections.abc import Iterable
from functools import lru_cache
from math import prod
from typing import NamedTuple

from wolftable_engine.bots.readings import met_as
from wolftable_engine.bots.remarks import Remark, RemarkKind
from wolftable_engine.bots.stories import Story
from wolftable_engine.bots.testimony import Testimony, named_in
from wolftable_engine.facts import PublicFacts
from wolftable_engine.values import Center, Place, Role, Seat, Team

# How people talk, as the bots suppose.
_QUIET, _QUIET_IF_SHADY = 0.1, 0.5
_OWNING_UP = 0.25  # A shady card is admitted, mostly by one who thinks that it has moved on.
_CHANGING_A_TRUE_STORY = 0.15
_IDLE_BLUFF = 0.01
_FALSE_CONFESSION = 0.06  # The tanner and the minion want the votes; a wolf, to seem swapped.
_NAMING_A_CARD = 0.4  # A liar's chance of naming just this card, in the centre or from knowledge.
_REPEATING_A_CARD = 0.9  # Of a seat whose card has been named, he says what was said.
_PLAYING_ALONG = 0.7  # A liar claims the village card that somebody has said he had.
TURNING = 0.3
"""About how often these roles find themselves with a shady card, and so with a reason to lie."""
TURNCOATS = frozenset({Role.DOPPELGANGER, Role.ROBBER, Role.INSOMNIAC})

_NUMBERS = {role: number for number, role in enumerate(Role)}
_COUNT_BITS = 5
COUNT = 2**_COUNT_BITS - 1
GUARDS = sum(1 << _COUNT_BITS * (number + 1) - 1 for number in _NUMBERS.values())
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


def packed(cards: Iterable[Role]) -> int:
    """Cards as one number, with a few bits for the count of each role."""
    return sum(1 << _COUNT_BITS * _NUMBERS[card] for card in cards)


@lru_cache(maxsize=8192)
def accounts_of(public: PublicFacts, heard: Testimony, moved: frozenset[Place]) -> list[Account]:
    """Every account of a testimony, likeliest first. `moved` cards may have left their places."""
    story = heard.story
    if story.role is None:
        if_shady = _QUIET if heard.is_excused else _QUIET_IF_SHADY
        chances = {role: if_shady if role in public.shady else _QUIET for role in public.deck}
    else:
        chances = {role: _lying(public, role, heard) for role in public.copies}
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
    return _account(1.0, story.role, story, True)._replace(bans=bans, needs=packed(cards))


def _account(likelihood: float, role: Role, story: Story, true: bool) -> Account:
    count_at = _COUNT_BITS * _NUMBERS[role]
    return Account(
        likelihood, _bit(story.seat, role), 0, count_at, 1 << count_at, role, story, true
    )


def _lying(public: PublicFacts, role: Role, heard: Testimony) -> float:
    """The chance that a seat dealt `role` makes up this testimony."""
    reports = (report for report in heard.story.reports if report.role)
    tale = prod(_naming(public, role, report, heard) for report in reports)
    return tale * _claiming(public, role, heard)


def _claiming(public: PublicFacts, role: Role, heard: Testimony) -> float:
    claimed = heard.story.role
    assert claimed
    if claimed in public.shady:
        return _FALSE_CONFESSION if role in public.shady else _IDLE_BLUFF / 4
    motive = 1.0 if role in public.shady else TURNING if role in TURNCOATS else _IDLE_BLUFF
    if heard.is_echo:
        return motive * _PLAYING_ALONG
    if role is claimed and role in TURNCOATS:
        return motive / 2  # The best cover is the card that nobody else can claim.
    return motive * _by_lot(public, claimed)


def _naming(public: PublicFacts, role: Role, report: Remark, heard: Testimony) -> float:
    """The chance that a liar names just this card. If he is the first to, it is a blind guess."""
    named = heard.namings.intersection(named_in(report))
    if report.kind is RemarkKind.MEETING or not named:
        return _NAMING_A_CARD
    if heard.firsts.isdisjoint(named):
        return _REPEATING_A_CARD
    if _may_know(public, role, report.card):
        return _NAMING_A_CARD
    return min(_by_lot(public, report.card), _NAMING_A_CARD)


def _may_know(public: PublicFacts, role: Role, card: Role) -> bool:
    """Whether a liar dealt `role` may have seen this card: in his pack, or as the one he took."""
    if role in (Role.ROBBER, Role.DOPPELGANGER):
        return card in public.shady
    return card in public.wolves and public.teams[role] is Team.WEREWOLF


@lru_cache(maxsize=1024)
def _by_lot(public: PublicFacts, card: Role) -> float:
    """The chance of picking this card, for one who picks among the village's."""
    covers = sum(each not in public.shady for each in public.deck)
    return max(public.copies[card], 0.1) / max(covers, 1)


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
