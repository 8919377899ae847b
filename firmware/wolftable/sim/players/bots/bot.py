"""A mind behind a pair of eyes. All that it knows came through them."""

from random import Random

from wolftable.sim.players.bots.eyes import Eyes, Glimpse
from wolftable.sim.players.bots.room import Burial, Morning, News
from wolftable_engine.bots.minds import ClassicMind, Mind, make_mind
from wolftable_engine.bots.remarks import Remark
from wolftable_engine.moves import Move
from wolftable_engine.secrets import Answer, Look, Meeting, Secret


class Bot:
    def __init__(self, eyes: Eyes, rng: Random) -> None:
        self.eyes = eyes
        self.seat = eyes.seat
        self._rng = rng
        self._mind: Mind | None = None
        self._told = 0

    @property
    def mind(self) -> Mind:
        """It catches up when it is needed, so it can take over from a person at any time."""
        eyes = self.eyes
        if self._mind is None:
            self._mind = make_mind(self.seat, eyes.card, eyes.room.public, self._rng)
        for memory in eyes.memory[self._told :]:
            _tell(self._mind, memory)
        self._told = len(eyes.memory)
        return self._mind

    @property
    def juror(self) -> ClassicMind:
        """The mind, for what only the classic game asks of it."""
        mind = self.mind
        assert isinstance(mind, ClassicMind)
        return mind


def _tell(mind: Mind, memory: News | Secret | Glimpse) -> None:
    match memory, mind:
        case Look() | Meeting() | Answer() as secret, _:
            mind.see(secret)
        case Remark() as remark, _:
            mind.hear(remark)
        case Move() as move, _:
            mind.witness(move)
        case Morning(dead), ClassicMind() as juror:
            juror.dawn(dead)
        case Burial(dead), ClassicMind() as juror:
            juror.bury(dead)
        case Glimpse(seat), ClassicMind() as juror:
            juror.glimpse(seat)
