"""The roles and their teams, by name. What each role does is in its game's `roles`."""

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
