"""The bots' reasoning. Nothing here can reach a game, its deal or its record."""

from random import Random

from wolftable_engine.bots.minds.classic import ClassicMind
from wolftable_engine.bots.minds.mind import Mind
from wolftable_engine.bots.minds.one_night import OneNightMind
from wolftable_engine.cards import Role, Seat
from wolftable_engine.deal import Rules
from wolftable_engine.facts import Public

__all__ = ["ClassicMind", "Mind", "OneNightMind", "make_mind"]


def make_mind(seat: Seat, card: Role, public: Public, rng: Random) -> Mind:
    return (OneNightMind if public.game is Rules.ONE_NIGHT else ClassicMind)(
        seat, card, public, rng
    )
