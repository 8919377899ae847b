"""What everybody at the table knows before the first night."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from wolftable_engine.deal import Option, Variant
from wolftable_engine.places import Seat
from wolftable_engine.roles import Role, Team


@dataclass(frozen=True, eq=False)
class PublicFacts:
    game: Variant
    deck: tuple[Role, ...]
    """In wake order, which says nothing of the deal."""
    players: int
    options: frozenset[Option]
    teams: Mapping[Role, Team]

    @cached_property
    def seats(self) -> tuple[Seat, ...]:
        return tuple(range(1, self.players + 1))

    @cached_property
    def copies(self) -> Counter[Role]:
        """How many cards of each role there are, in wake order."""
        return Counter(self.deck)

    @cached_property
    def shady(self) -> frozenset[Role]:
        """The roles that have something to hide from the village."""
        return frozenset(role for role in self.deck if self.teams[role] is not Team.VILLAGE)
