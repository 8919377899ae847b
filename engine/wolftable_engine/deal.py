"""What is settled before the first night."""

from dataclasses import dataclass
from enum import StrEnum

from wolftable_engine.places import Center, Place, center_places, places_of
from wolftable_engine.roles import Role


class Variant(StrEnum):
    """Which of the two games is played."""

    ONE_NIGHT = "one-night"
    CLASSIC = "classic"


class Option(StrEnum):
    LONE_WOLF = "lone_wolf"
    PEACEFUL_FIRST_NIGHT = "peaceful_first_night"
    SELF_HEAL = "self_heal"
    EVIL_MAGICIAN = "evil_magician"


@dataclass(frozen=True)
class Deal:
    """The cards as they were dealt, with the rule options and the players' names."""

    game: Variant
    seats: tuple[Role, ...]
    center: tuple[Role, ...] = ()
    options: frozenset[Option] = frozenset()
    names: tuple[str, ...] = ()

    @property
    def deck(self) -> tuple[Role, ...]:
        return self.seats + self.center

    @property
    def center_places(self) -> tuple[Center, ...]:
        return center_places(len(self.center))

    @property
    def places(self) -> tuple[Place, ...]:
        return places_of(len(self.seats), len(self.center))

    def layout(self) -> dict[Place, Role]:
        return dict(zip(self.places, self.deck, strict=True))
