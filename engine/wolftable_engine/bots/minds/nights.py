"""A night of One Night as a bot imagines it, from a deal and the stories it takes for true."""

from collections.abc import Sequence
from functools import lru_cache
from operator import itemgetter
from random import Random

from wolftable_engine.bots.minds.accounts import TURNCOATS, TURNING, Account
from wolftable_engine.bots.readings import met_as
from wolftable_engine.bots.remarks import Remark, RemarkKind
from wolftable_engine.bots.stories import Story
from wolftable_engine.facts import PublicFacts
from wolftable_engine.values import Place, Role, Seat

_NO_MOTIVE = 0.03
_GUESSED = frozenset({*TURNCOATS, Role.TROUBLEMAKER, Role.DRUNK})
_first = itemgetter(0)


class ImaginedNight:
    """One possible deal, whose night is played with the moves that were told, and guesses."""

    def __init__(self, public: PublicFacts, accounts: Sequence[Account], rng: Random) -> None:
        self._public = public
        self._rng = rng
        self._dealt: dict[Place, Role] = {}
        self._center = list(public.deck)
        self._steps: list[tuple[int, Remark | Account]] = []
        self.guessed = False
        """Whether the night holds a move that nobody has told, so that each playing differs."""
        for account in accounts:
            role, story, true = account.role, account.story, account.true
            self._dealt[story.seat] = role
            self._center.remove(role)
            if true:
                self._steps += _timed(public, story)
            if role in _GUESSED and not (true and story.complete):
                self._steps.append((public.deck.index(role), account))
        self._steps.sort(key=_first)

    def play(self) -> float:
        """Plays the night, and says how well it fits the stories: 0 if one cannot be true."""
        self.roles = cards = self._dealt.copy()
        self._unseen = self._center.copy()
        self._copied: tuple[Place, Role] = 0, Role.VILLAGER
        fit = 1.0
        for _, step in self._steps:
            fit *= self._follow(step) if isinstance(step, Remark) else self._guess(step)
            if not fit:
                return 0
        if Role.DOPPELGANGER in self._public.copies:
            cards.update({p: self._copied[1] for p in cards if cards[p] is Role.DOPPELGANGER})
        return fit

    def _follow(self, report: Remark) -> float:
        kind, places, cards = report.kind, report.places, self.roles
        if kind is RemarkKind.SWAP:
            self._exchange(*places)
        elif kind is RemarkKind.MEETING:
            shown = met_as(self._public, report.card)
            met = {seat for seat, role in self._dealt.items() if role in shown}
            if self._copied[1] in shown:
                met.add(self._copied[0])
            return met - {report.by} == set(places)
        elif kind is RemarkKind.TAKE:
            self._take(report.by, places[0])
        elif places[0] not in cards:
            return self._find(report.card, places[0])
        elif cards[places[0]] is not report.role:
            return 0
        elif kind is RemarkKind.ROBBERY:
            self._exchange(report.by, places[0])
        elif kind is RemarkKind.COPY:
            self._copied = report.by, report.card
        return 1

    def _guess(self, account: Account) -> float:
        """Makes up the move of a seat that has not told it. A liar must have had a reason."""
        seat, role, fit = account.story.seat, account.role, 1.0
        lying = not account.true and account.story.role is not None
        if role is Role.INSOMNIAC:
            has_motive = self.roles[seat] in self._public.shady
            return 1 if not lying else 1 / TURNING if has_motive else _NO_MOTIVE
        self.guessed = True
        others = [other for other in self._public.seats if other != seat]
        if role is Role.DOPPELGANGER:
            if self._copied[0] != seat:
                model, fit = self._someone(others, lying)
                self._copied = seat, self.roles[model]
            role, lying = self._copied[1], False
        if role is Role.ROBBER:
            victim, chance = self._someone(others, lying)
            self._exchange(seat, victim)
            return fit * chance
        if role is Role.TROUBLEMAKER:
            self._exchange(*self._rng.sample(others, 2))
        elif role is Role.DRUNK:
            self._take(seat, self._rng.choice(self._public.center))
        return fit

    def _someone(self, seats: list[Seat], shady: bool) -> tuple[Seat, float]:
        """Any seat, or else one with a shady card, and how likely it was to hit upon one."""
        if not shady:
            return self._rng.choice(seats), 1
        if found := [seat for seat in seats if self.roles[seat] in self._public.shady]:
            return self._rng.choice(found), len(found) / len(seats) / TURNING
        return self._rng.choice(seats), _NO_MOTIVE

    def _find(self, card: Role, place: Place) -> float:
        """Centre cards are dealt only when looked at. Gives the chance of it being this one."""
        chance = self._unseen.count(card) / len(self._unseen)
        if chance:
            self._unseen.remove(card)
            self.roles[place] = card
        return chance

    def _take(self, seat: Seat, place: Place) -> None:
        if place not in self.roles:
            self.guessed = True
            self._find(self._rng.choice(self._unseen), place)
        self._exchange(seat, place)

    def _exchange(self, one: Place, other: Place) -> None:
        cards = self.roles
        cards[one], cards[other] = cards[other], cards[one]


@lru_cache(maxsize=8192)
def _timed(public: PublicFacts, story: Story) -> list[tuple[int, Remark]]:
    """A story's reports, each with its place in the night."""
    assert story.role
    waits = story.acting in (Role.WEREWOLF, Role.MASON, Role.INSOMNIAC)
    acts = public.deck.index(story.acting if waits and story.acting else story.role)
    return [(-1 if report.kind is RemarkKind.COPY else acts, report) for report in story.reports]
