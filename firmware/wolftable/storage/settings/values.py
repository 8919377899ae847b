"""The settings, as a value."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from wolftable_engine.values import Option, Variant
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
    """A value for each row of `keys.SETTINGS`, which explains them. None stands for "auto"."""

    game: Variant = Variant.ONE_NIGHT
    pace: Pace | None = None
    moves: InputMode = InputMode.CARDS
    day_minutes: int = 5
    classic_day_minutes: int = 0
    options: frozenset[Option] = frozenset()
    volume: int = 7
    phones: bool = False
    speaker: str = ""
    names: Mapping[int, str] = field(default_factory=dict)
    """By pod."""
    role_seconds: int | None = None
    """None is `auto`, which leaves it to the pace."""
    build: Build = field(default_factory=full)
