"""The settings, as a value."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from wolftable_engine.deal import Option, Variant
from wolftable_wiring.build import Build, full


class Pace(StrEnum):
    BEGINNER = "beginner"
    NORMAL = "normal"
    BRISK = "brisk"


class InputMode(StrEnum):
    CARDS = "cards"
    BUTTONS = "buttons"


@dataclass(frozen=True)
class Settings:
    game: Variant = Variant.ONE_NIGHT
    pace: Pace | None = None
    """None is `auto`: the beginner's pace for the table's first game, and the normal one after."""
    moves: InputMode = InputMode.CARDS
    day_minutes: int = 5
    classic_day_minutes: int = 0
    """0 is no clock."""
    options: frozenset[Option] = frozenset()
    volume: int = 7
    """From 1 to 10."""
    speaker: str = ""
    """Part of the sound card's name. Empty takes the first USB one."""
    names: Mapping[int, str] = field(default_factory=dict)
    """By pod."""
    build: Build = field(default_factory=full)
