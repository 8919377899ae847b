"""Players who are slow, hasty and clumsy, do just what the voice says, and know what they meant."""

from wolftable.sim.players.fallible.habits import RATES, Group, Habit, Luck
from wolftable.sim.players.fallible.players import FalliblePlayers

__all__ = ["RATES", "FalliblePlayers", "Group", "Habit", "Luck"]
