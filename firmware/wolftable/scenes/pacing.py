"""How long everything takes."""

from dataclasses import dataclass

from wolftable.core.clock import MILLISECOND, SECOND, whole_seconds
from wolftable.storage.settings import Pace
from wolftable.table.gestures import HOLD
from wolftable.table.prompt import DEAF
from wolftable_engine.asks import Turn

DOZING_OFF = SECOND
BETWEEN_CALLS = 300 * MILLISECOND
GRACE = 3 * SECOND
GRACE_ODDS = 1 / 4
MOST_GRACES = 3
ANSWER = 2 * SECOND
"""The least time that an answer stays on the screen."""
TAP = SECOND // 3
FOULS_AFTER_DAWN = 5 * SECOND
DEAD_SECOND = SECOND
COUNT = SECOND
"""Between "three", "two" and "one"."""
GROANS = 2 * SECOND
GLANCE = 3 * SECOND
"""Long enough to take in a frame that no line goes with."""
FIRST_READINGS = SECOND
"""Readers that begin to be watched first report the cards that lay on them all along."""
OFFER = 6 * SECOND
IDLE = 30 * SECOND
"""How long a question that can wait is left unanswered."""


@dataclass(frozen=True)
class Times:
    meeting: int
    choice: int
    straighten: int
    vote: int
    recall: int
    floor: int
    second: int
    defence: int

    def window(self, turn: Turn, with_cards: bool) -> int:
        """How long a turn lasts after its instruction, whoever is awake and whatever they do."""
        if not turn.picks:
            return self.meeting
        if with_cards and (turn.looks or turn.moves_cards):
            return self.choice
        chain = sum(DEAF + (items + 1) * TAP + HOLD for items in turn.picks)
        return max(self.choice, whole_seconds(chain) * SECOND)


def _seconds(*times: int) -> Times:
    return Times(*(time * SECOND for time in times))


TIMES = {
    # meeting, choice, straighten, vote, recall, floor, second, defence
    Pace.BEGINNER: _seconds(8, 16, 6, 6, 10, 20, 30, 60),
    Pace.NORMAL: _seconds(4, 8, 3, 3, 5, 10, 15, 30),
    Pace.BRISK: _seconds(3, 6, 2, 3, 5, 10, 10, 20),
}
