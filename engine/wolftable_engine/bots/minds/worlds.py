"""The deals and swaps of One Night that fit what a seat knows and what was said.

Cards are dealt seat by seat, keeping the likeliest deals. Each deal's night is then played, to see
whether the stories that it takes for true could have happened, and where the cards end up.
`Prospects` sums the worlds up for one seat: who is what, and whose death would win.
"""

from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple

from wolftable_engine.bots.minds.accounts import Account, accounts_of, taken_as_true
from wolftable_engine.bots.minds.dealing import WIDTH, deals
from wolftable_engine.bots.minds.nights import ImaginedNight
from wolftable_engine.bots.remarks import Remark, RemarkKind
from wolftable_engine.bots.stories import Story, told
from wolftable_engine.bots.testimony import Testimony, silence
from wolftable_engine.facts import PublicFacts
from wolftable_engine.values import Place, Role, Seat, Team

_NEGLIGIBLE_DEAL = 1 / 150  # Beside the likeliest. Lower, since that one may yet be refuted.
_NEGLIGIBLE_WORLD = 1 / 30
_DRAWS = 6  # For the likeliest deal, when somebody's move has to be guessed.


class World(NamedTuple):
    """One way in which the deal and the night may have gone."""

    weight: float
    accounts: Sequence[Account]
    """One for each seat, in no order."""
    roles: Mapping[Place, Role]
    """What each seat counts as at dawn."""


def worlds(
    public: PublicFacts, own: Story, testimonies: Mapping[Seat, Testimony], rng: Random
) -> list[World]:
    """The likely worlds in which `own` is true. There is always at least one."""
    assert own.role
    heard = [each for seat, each in testimonies.items() if seat != own.seat]
    return (
        _search(public, own, heard, rng, _NEGLIGIBLE_DEAL)
        or _search(public, own, heard, rng, 0)
        # Hands have slipped, and it saw what the rules cannot explain.
        or _search(public, told(own.seat, own.role, ()), heard, rng, 0)
        or _search(public, told(own.seat, own.role, ()), [silence(t.seat) for t in heard], rng, 0)
    )


def _search(
    public: PublicFacts, own: Story, heard: list[Testimony], rng: Random, negligible: float
) -> list[World]:
    seats = all_accounts(public, own, _in_dealing_order(own, heard))
    found: list[World] = []
    best = 0.0
    for weight, accounts in deals(public, seats, negligible):
        if weight < best * _NEGLIGIBLE_WORLD:
            break
        night = ImaginedNight(public, accounts, rng)
        fits = [(night.play(), night.roles)]
        if night.guessed and len(found) < WIDTH:
            draws = round(_DRAWS * weight / max(best, weight))
            fits += [(night.play(), night.roles) for _ in range(draws - 1)]
        share = weight / len(fits)
        found += [World(share * fit, accounts, roles) for fit, roles in fits if fit]
        best = max(best, share * sum(fit for fit, _ in fits))
    return found


def _in_dealing_order(own: Story, heard: list[Testimony]) -> list[Testimony]:
    """A seat goes before those who speak of it, or every deal that is kept may be a dead end.

    One who was first to name a card follows at once, while the deals that bear her out are kept.
    """
    seen = _named(own)
    early = {
        seat
        for each in heard
        for at, _ in each.firsts
        if at != each.seat
        for seat in (at, each.seat)
    }
    return sorted(
        heard, key=lambda t: (t.seat not in seen, t.seat not in early, bool(_named(t.story)))
    )


def all_accounts(
    public: PublicFacts, own: Story, heard: Sequence[Testimony]
) -> list[list[Account]]:
    """The accounts of each seat: its own, which is true, and then those that it has heard."""
    handled = {t.seat: _handled([each.story for each in t.readings], t.said) for t in heard}
    handled[own.seat] = _handled([own], own.reports)

    def moved(before: Seat) -> frozenset[Place]:
        return frozenset(at for seat, places in handled.items() if seat != before for at in places)

    others = (accounts_of(public, each, moved(each.seat)) for each in heard)
    return [[taken_as_true(public, own, moved(own.seat))], *others]


def _named(story: Story) -> list[Place]:
    """The places whose cards a story names."""
    return [place for report in story.reports if report.role for place in report.places]


def _handled(stories: Sequence[Story], said: Sequence[Remark]) -> list[Place]:
    """The cards that a doppelganger may have moved, before anybody else could look at them."""
    if all(story.acting is story.role for story in stories):
        return []
    deeds = (each for each in said if each.kind is not RemarkKind.COPY)
    return [stories[0].seat, *(place for deed in deeds for place in deed.places)]


class Prospects:
    """One seat's chances over all the likely worlds, each from 0 to 1."""

    def __init__(self, public: PublicFacts, seat: Seat, worlds: Sequence[World]) -> None:
        self.team = dict.fromkeys(Team, 0.0)
        """That this seat is on each team by now."""
        self.honest = dict.fromkeys(public.seats, 0.0)
        self.wins: dict[Seat | None, float] = dict.fromkeys((*public.seats, None), 0.0)
        """That this seat wins if just that one dies, or nobody."""
        total = sum(world.weight for world in worlds)
        for weight, accounts, roles in worlds:
            chance = weight / total
            for account in accounts:
                if account.true:
                    self.honest[account.story.seat] += chance
            team = public.teams.get(roles[seat], Team.VILLAGE)
            self.team[team] += chance
            for death in _winning_deaths(public, seat, team, [roles[s] for s in public.seats]):
                self.wins[death] += chance


def _winning_deaths(
    public: PublicFacts, seat: Seat, team: Team, roles: list[Role]
) -> list[Seat | None]:
    if team is Team.TANNER:
        return [seat]
    if team is Team.VILLAGE:
        return [each for each, role in enumerate(roles, 1) if role in public.wolves] or [None]
    if not public.wolves.isdisjoint(roles):
        spared = (*public.wolves, Role.TANNER)
        return [None, *(each for each, role in enumerate(roles, 1) if role not in spared)]
    return [each for each, role in enumerate(roles, 1) if role not in public.shady]
