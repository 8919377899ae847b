"""The bots' reasoning. Nothing here can reach a game, its deal or its record."""

from random import Random

from wolftable_engine.bots.minds.classic import ClassicMind
from wolftable_engine.bots.minds.mind import Mind
from wolftable_engine.bots.minds.one_night import OneNightMind
from wolftable_engine.facts import PublicFacts
from wolftable_engine.values import Role, Seat, Variant

__all__ = ["ClassicMind", "Mind", "OneNightMind", "make_mind"]


def make_mind(seat: Seat, card: Role, public: PublicFacts, rng: Random) -> Mind:
    kind = OneNightMind if public.game is Variant.ONE_NIGHT else ClassicMind
    return kind(seat, card, public, rng)
