"""The places where cards lie: seats, and the centre."""

from enum import StrEnum
from functools import cache


class Center(StrEnum):
    """A place in the centre. How many of them a game has follows from its deck."""

    C1 = "c1"
    C2 = "c2"
    C3 = "c3"
    C4 = "c4"


Seat = int
"""A player's place, counted from 1, clockwise."""

Place = Seat | Center


@cache
def center_places(cards: int) -> tuple[Center, ...]:
    return tuple(Center)[:cards]


@cache
def places_of(players: int, center_cards: int) -> tuple[Place, ...]:
    return *range(1, players + 1), *center_places(center_cards)


USUAL_CENTER = center_places(3)
"""One Night's centre, unless a role adds to it."""


def in_table_order(place: Place) -> tuple[bool, Place]:
    """A sort key: the seats in order, and then the centre."""
    return isinstance(place, Center), place
