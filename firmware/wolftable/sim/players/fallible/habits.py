"""How often people go wrong, and how long they take."""

from collections import Counter
from collections.abc import Mapping
from enum import Enum, StrEnum, auto
from random import Random

from wolftable.core.clock import SECOND

Span = tuple[float, float]
"""The fewest and the most seconds."""


class Habit(StrEnum):
    EARLY = auto()
    LATE = auto()
    TWICE = auto()
    TOO_BRIEF = auto()
    TOO_LONG = auto()
    BRUSH = auto()
    CORNER = auto()
    IN_THE_AIR = auto()
    ASKEW = auto()
    STAYS_ASKEW = auto()
    NUDGE = auto()
    HEEDLESS = auto()
    TURN_OVER = auto()
    LIFT_BY_DAY = auto()
    SWAP_BY_DAY = auto()
    PAUSE = auto()
    POWER_CUT = auto()


RATES: Mapping[Habit, float] = {
    # The chance at each...
    Habit.EARLY: 0.04,  # question: the answer comes while it is being asked
    Habit.LATE: 0.04,  # question by day
    Habit.TWICE: 0.03,  # tap
    Habit.TOO_BRIEF: 0.03,  # tap or hold
    Habit.TOO_LONG: 0.03,  # tap or hold
    Habit.BRUSH: 0.04,  # call, question of the vote, or show of hands: by anyone
    Habit.CORNER: 0.25,  # look at a card
    Habit.IN_THE_AIR: 0.15,  # look or swap
    Habit.ASKEW: 0.08,  # card laid down at night
    Habit.STAYS_ASKEW: 0.50,  # askew card that they are told to straighten
    Habit.NUDGE: 0.08,  # call or day: by anyone
    Habit.HEEDLESS: 0.35,  # look, unless told of the screen: she does not check that it shows
    Habit.TURN_OVER: 0.08,  # player, at the vote
    Habit.LIFT_BY_DAY: 0.20,  # day
    Habit.SWAP_BY_DAY: 0.20,  # day
    Habit.PAUSE: 0.05,  # night move, vote or show of hands
    Habit.POWER_CUT: 0.05,  # night move, vote or show of hands
}

REACTION, SLOW_REACTION, SLOW_REACTIONS = (0.2, 1.5), (1.5, 4.0), 0.05
LATENESS = (1.5, 4.0)
TAP, BRIEF_TAP, LONG_TAP, BRUSH = (0.08, 0.2), (0.045, 0.07), (0.3, 0.9), (0.015, 0.04)
HOLD, BRIEF_HOLD, LONG_HOLD = (0.8, 1.3), (0.3, 0.55), (2.0, 4.0)
BETWEEN_TAPS = (0.15, 0.4)
REACH, LOOK, DAWDLE, NUDGE = (0.3, 0.7), (1.2, 2.5), (3.0, 8.0), (0.1, 0.5)
TRIES = 3
"""How often somebody tries before giving up."""
TALK = (12.0, 20.0)
"""Days are short, since nothing that is said reaches the table."""


class Group(Enum):
    """How long its players think about a move."""

    QUICK = (2.0, 5.0)
    SLOW = (8.0, 15.0)
    MIXED = (2.0, 15.0)


class Luck(Random):
    """All the chances of one game, and a count of the habits that showed."""

    def __init__(self, seed: int, rates: Mapping[Habit, float] = RATES) -> None:
        super().__init__(f"players {seed}")
        self.shown: Counter[Habit] = Counter()
        self._rates = rates

    def shows(self, habit: Habit) -> bool:
        if does_show := self.random() < self._rates.get(habit, 0):
            self.shown[habit] += 1
        return does_show

    def time(self, span: Span) -> int:
        return round(self.uniform(*span) * SECOND)

    def reaction(self) -> int:
        """Mostly near half a second, with a long tail."""
        if self.random() < SLOW_REACTIONS:
            return self.time(SLOW_REACTION)
        return round(self.triangular(*REACTION, 0.4) * SECOND)
