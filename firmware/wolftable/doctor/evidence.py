"""What a check asks of the person at the table, and everything that it sees."""

from dataclasses import dataclass, field
from enum import StrEnum

from wolftable.hardware.events import SelfTestResult, Trouble

COLOURS = ("red", "green", "blue")


class CheckKind(StrEnum):
    """What a step of the check asks for. Each value also names the line that asks it."""

    TABLE_BUTTON = "table-button"
    BUTTON = "button"
    CARD = "card"
    READER = "reader"
    CARD_AGAIN = "card-again"
    COLOURS = "colours"
    BLINK = "blink"
    FIND = "find"
    FIND_COLOUR = "find-colour"
    SCREEN = "screen"
    GLOW = "glow"
    SPEAKER = "speaker"
    CARDS = "cards"
    MEASURING = "measuring"


@dataclass(frozen=True)
class CheckStep:
    ask: CheckKind
    title: str
    text: str
    pod: int = 0
    colour: str = ""

    def __str__(self) -> str:
        return f"{self.title}: {self.text}"


Arrivals = dict[int, frozenset[int]]
"""For each pod that was tried, the numbers under which the table noticed it."""


@dataclass
class Evidence:
    self_test: SelfTestResult | None = None
    troubles: list[Trouble] = field(default_factory=list)
    """The troubles that a self-test would miss, such as a missing speaker."""
    presses: Arrivals = field(default_factory=dict)
    cards: Arrivals = field(default_factory=dict)
    strays: dict[tuple[int, str], frozenset[int]] = field(default_factory=dict)
    """By pod and colour, where a lamp was not as it should be: the button beside the light."""
    answers: dict[tuple[CheckKind, int], bool | None] = field(default_factory=dict)
    """Yes or no, by question and pod. None if nobody answered."""
    is_complete: bool = False
