"""Everything that changes in a game, and the few ways in which a script may change it."""

from collections.abc import Mapping
from functools import lru_cache

from wolftable_engine.deal import Deal
from wolftable_engine.places import CENTER, Place, Seat
from wolftable_engine.roles import Role
from wolftable_engine.secrets import Answer, Look, Meeting, Secret
from wolftable_engine.verdict import Cause, Death


@lru_cache(maxsize=8192)
def without(seats: tuple[Seat, ...], seat: Seat) -> tuple[Seat, ...]:
    return tuple(other for other in seats if other != seat)


class Village:
    def __init__(self, deal: Deal) -> None:
        self.options = deal.options
        self.deck = frozenset(deal.seats + deal.center)
        self.seats = self.living = tuple(range(1, len(deal.seats) + 1))
        self.cards: dict[Place, Role] = dict(
            zip(self.seats + CENTER, deal.seats + deal.center, strict=False)
        )
        self.round = 1
        self.turn = ""
        self.learned: list[Secret] = []
        self.deaths: list[Death] = []
        self.copied: dict[Role, Role] = {}
        """For a card that has become another role, that role."""
        self.lovers: tuple[Seat, ...] = ()
        self.doomed: dict[Seat, Cause] = {}
        """Who dies at dawn, unless somebody steps in."""
        self._dealt = deal.seats
        self._wakers: dict[str, tuple[Seat, ...]] = {}
        for seat, card in enumerate(deal.seats, start=1):
            self._wakers[card] = (*self._wakers.get(card, ()), seat)

    def wakers(self, call: str) -> tuple[Seat, ...]:
        """The living seats that wake at a call. That follows the deal, not the swaps."""
        return self._wakers.get(call, ())

    def enlist(self, seat: Seat, call: str) -> None:
        self._wakers[call] = tuple(sorted((*self.wakers(call), seat)))

    def others(self, seat: Seat) -> tuple[Seat, ...]:
        return without(self.living, seat)

    def role_of(self, seat: Seat) -> Role:
        """The role that a seat counts as, by the card it holds now."""
        card = self.cards[seat]
        return self.copied.get(card, card)

    def exchange(self, one: Place, other: Place) -> None:
        self.cards[one], self.cards[other] = self.cards[other], self.cards[one]

    def show(self, seat: Seat, card_at: Place) -> None:
        self.learned.append(Look(seat, self.round, card_at, self.cards[card_at]))

    def introduce(self, seat: Seat, to: Role) -> None:
        self.learned.append(Meeting(seat, self.round, to, without(self.wakers(to), seat)))

    def answer(self, seat: Seat, asked: Seat, role: Role) -> None:
        self.learned.append(Answer(seat, self.round, asked, role, self.cards[asked] is role))

    def kill(self, victims: Mapping[Seat, Cause]) -> None:
        """The victims die together, and then any lover who is left behind."""
        for seat, cause in victims.items():
            self._bury(seat, cause)
        bereaved = [lover for lover in self.lovers if lover in self.living]
        if len(bereaved) == 1:
            self._bury(bereaved[0], Cause.GRIEF)

    def _bury(self, seat: Seat, cause: Cause) -> None:
        self.deaths.append(Death(seat, self.round, cause))
        self.living = without(self.living, seat)
        dealt = self._dealt[seat - 1]
        self._wakers[dealt] = without(self._wakers[dealt], seat)
