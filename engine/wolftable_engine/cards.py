"""The roles, and the places where their cards lie."""

from enum import StrEnum


class Role(StrEnum):
    VILLAGER = "villager"
    WEREWOLF = "werewolf"
    SEER = "seer"
    ROBBER = "robber"
    TROUBLEMAKER = "troublemaker"
    TANNER = "tanner"
    DRUNK = "drunk"
    HUNTER = "hunter"
    MASON = "mason"
    INSOMNIAC = "insomniac"
    MINION = "minion"
    DOPPELGANGER = "doppelganger"
    HEALER = "healer"
    LITTLE_GIRL = "little-girl"
    CUPID = "cupid"
    MAGICIAN = "magician"


class Team(StrEnum):
    VILLAGE = "village"
    WEREWOLF = "werewolf"
    TANNER = "tanner"


class Center(StrEnum):
    C1 = "c1"
    C2 = "c2"
    C3 = "c3"


Seat = int
"""Counted from 1, clockwise."""

Place = Seat | Center

CENTER = tuple(Center)
