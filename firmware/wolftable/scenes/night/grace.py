"""The silent seconds after a turn. They also come at random, so that a long call proves nothing."""

from random import Random

from wolftable.scenes.pacing import GRACE_ODDS
from wolftable.storage.journal import Match
from wolftable_engine.asks import Call, Turn


def seeded_rng(match: Match, call: Call, purpose: str) -> Random:
    """A stream of its own, which is the same after a power cut and knows nothing of the deal."""
    return Random(f"{match.setup.seed} {match.game.round} {call.name} {purpose}")


def is_graced(match: Match, call: Call, turn: Turn) -> bool:
    """Whether a turn gets its grace whoever is awake. Any in which a player can be slow may."""
    can_be_slow = bool(turn.picks) or (turn.looks and match.with_cards)
    return can_be_slow and seeded_rng(match, call, f"{turn.name} grace").random() < GRACE_ODDS
