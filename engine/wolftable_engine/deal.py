"""What is settled before the first night."""

from dataclasses import dataclass
from enum import StrEnum

from wolftable_engine.roles import Role


class Variant(StrEnum):
    ONE_NIGHT = "one-night"
    CLASSIC = "classic"


class Option(StrEnum):
    LONE_WOLF = "lone_wolf"
    PEACEFUL_FIRST_NIGHT = "peaceful_first_night"
    SELF_HEAL = "self_heal"
    EVIL_MAGICIAN = "evil_magician"


@dataclass(frozen=True)
class Deal:
    game: Variant
    seats: tuple[Role, ...]
    center: tuple[Role, ...] = ()
    options: frozenset[Option] = frozenset()
    names: tuple[str, ...] = ()
