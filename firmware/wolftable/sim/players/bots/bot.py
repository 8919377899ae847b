"""A mind in a seat."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from wolftable.sim.players.bots.seat_hands import SeatHands
from wolftable.table.views import Deaths, Fact
from wolftable_engine.bots.minds import ClassicMind, Mind, make_mind
from wolftable_engine.moves import Move
from wolftable_engine.places import Seat
from wolftable_engine.secrets import Answer, Look, Meeting


@dataclass(frozen=True)
class Glimpse:
    """A seat that was seen during a peek. The table knows nothing of it."""

    seat: Seat
    round: int
    is_wolf: bool
    """Otherwise it was the one who peeked."""


class Bot:
    """A mind and a pair of hands. The mind is told its seat's memory, and what is said."""

    def __init__(
        self, hands: SeatHands, recall: Callable[[], Sequence[Fact | Glimpse]], rng: Random
    ) -> None:
        self.hands = hands
        self.seat = hands.seat
        self._recall = recall
        self._rng = rng
        self._mind: Mind | None = None
        self._told = 0

    @property
    def mind(self) -> Mind:
        """It catches up when it is needed, so it can take over from a person at any time."""
        hands, memory = self.hands, self._recall()
        if self._mind is None:
            self._mind = make_mind(self.seat, hands.view.card, hands.views.game.facts, self._rng)
        for fact in memory[self._told :]:
            _tell(self._mind, fact)
        self._told = len(memory)
        return self._mind

    @property
    def juror(self) -> ClassicMind:
        """The mind, for what only the classic game asks of it."""
        mind = self.mind
        assert isinstance(mind, ClassicMind)
        return mind


def _tell(mind: Mind, fact: Fact | Glimpse) -> None:
    match fact, mind:
        case Look() | Meeting() | Answer() as secret, _:
            mind.see(secret)
        case Move() as move, _:
            mind.witness(move)
        case Deaths(dead, overnight), ClassicMind() as juror:
            (juror.dawn if overnight else juror.bury)(dead)
        case Glimpse(seat), ClassicMind() as juror:
            juror.glimpse(seat)
