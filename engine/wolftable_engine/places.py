"""The places where cards lie: seats, and the centre."""

from enum import StrEnum


class Center(StrEnum):
    C1 = "c1"
    C2 = "c2"
    C3 = "c3"


Seat = int
"""Counted from 1, clockwise."""

Place = Seat | Center

CENTER = tuple(Center)
