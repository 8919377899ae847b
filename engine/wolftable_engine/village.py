"""Everything that changes in a game, and the few ways in which a script may change it."""

from collections.abc import Mapping
from functools import lru_cache

from wolftable_engine.effects import Answered, Became, Effect, Exchanged, Mark, Marked, Shown
from wolftable_engine.values import Answer, Deal, Look, Meeting, Place, Role, Seat, Secret
from wolftable_engine.verdict import Cause, Death

PACK = "pack"
"""The circle of all who count as werewolves at night, whether or not they wake."""

# Finding a frozen value is quicker than making it.
_look, _meeting, _death = lru_cache(2048)(Look), lru_cache(1024)(Meeting), lru_cache(256)(Death)


@lru_cache(maxsize=8192)
def without(seats: tuple[Seat, ...], seat: Seat) -> tuple[Seat, ...]:
    return tuple(other for other in seats if other != seat)


def _among(seats: tuple[Seat, ...], living: tuple[Seat, ...]) -> tuple[Seat, ...]:
    return tuple(seat for seat in seats if seat in living)


class Village:
    """The state of one game: cards, marks, secrets and deaths.

    Seats belong to circles, by the card that they were dealt and not by the one that they hold.
    Each call has a circle of its name, which wakes to it.
    """

    def __init__(self, deal: Deal, circles_of: Mapping[Role, tuple[str, ...]]) -> None:
        self.options = deal.options
        self.cards = deal.layout()
        self.deck = frozenset(self.cards.values())
        self.seats = self.living = tuple(range(1, len(deal.seats) + 1))
        self.center = deal.center_places
        self.round = 1
        self.turn = ""
        self.log: list[Effect | Secret] = []
        """Every effect so far, each followed by the secret that it showed."""
        self.learned: list[Secret] = []
        self.deaths: list[Death] = []
        self.votes: dict[Seat, Seat] = {}
        self.marks: list[Marked] = []
        self.locked: frozenset[Place] = frozenset()
        self.counts_as: dict[Role, Role] = {}
        """For a card that has become another role, that role."""
        circles: dict[str, tuple[Seat, ...]] = {}
        for seat, card in enumerate(deal.seats, start=1):
            for circle in circles_of[card]:
                circles[circle] = (*circles[circle], seat) if circle in circles else (seat,)
        self._circles = circles

    def circle(self, name: str) -> tuple[Seat, ...]:
        """The living seats of a circle."""
        seats = self._circles.get(name, ())
        return _among(seats, self.living) if self.deaths else seats

    def enlist(self, seat: Seat, circle: str) -> None:
        self._circles[circle] = tuple(sorted((*self.circle(circle), seat)))

    def others(self, seat: Seat) -> tuple[Seat, ...]:
        return without(self.living, seat)

    def role_of(self, seat: Seat) -> Role:
        """The role that a seat counts as, by the card it holds now."""
        card = self.cards[seat]
        return self.counts_as.get(card, card)

    def marked(self, mark: Mark) -> list[Seat]:
        """The living seats that carry a mark."""
        return [seat for seat in self.living if Marked(seat, mark) in self.marks]

    def apply(self, *effects: Effect) -> None:
        """Carries effects out, and logs them."""
        cards = self.cards
        for effect in effects:
            self.log.append(effect)
            if isinstance(effect, Shown):
                self._tell(_look(effect.seat, self.round, effect.place, cards[effect.place]))
            elif isinstance(effect, Exchanged):
                cards[effect.one], cards[effect.other] = cards[effect.other], cards[effect.one]
            elif isinstance(effect, Answered):
                has_role = effect.asked in self._known_as(effect.role)
                self._tell(Answer(effect.seat, self.round, effect.asked, effect.role, has_role))
            elif isinstance(effect, Became):
                self.counts_as[effect.card] = effect.role
            else:
                self._set_marks([*self.marks, effect])

    def introduce(self, seat: Seat, to: Role) -> None:
        self._tell(_meeting(seat, self.round, to, without(self._known_as(to), seat)))

    def bury(self, seat: Seat, cause: Cause) -> None:
        self.deaths.append(_death(seat, self.round, cause))
        self.living = without(self.living, seat)

    def begin_next_round(self) -> None:
        self.round += 1
        self._set_marks([marked for marked in self.marks if marked.mark.lasts])

    def _known_as(self, role: Role) -> tuple[Seat, ...]:
        return self.circle(PACK if role is Role.WEREWOLF else role)

    def _tell(self, secret: Secret) -> None:
        self.log.append(secret)
        self.learned.append(secret)

    def _set_marks(self, marks: list[Marked]) -> None:
        self.marks = marks
        self.locked = frozenset(marked.place for marked in marks if marked.mark.locks)
