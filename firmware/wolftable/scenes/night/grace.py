"""The silent seconds after a turn. Some come by lot, so that a long call proves nothing."""

from collections.abc import Callable
from random import Random

from wolftable.scenes.following import missing_cards
from wolftable.scenes.pacing import GRACE, GRACE_ODDS, MOST_GRACES
from wolftable.storage.journal import Match
from wolftable.table import Table
from wolftable_engine.asks import Call, Turn
from wolftable_engine.places import Place


def seeded_rng(match: Match, call: Call, purpose: str) -> Random:
    """A stream of its own, which is the same after a power cut and knows nothing of the deal."""
    return Random(f"{match.setup.seed} {match.game.round} {call.name} {purpose}")


class Graces:
    def __init__(self, table: Table, match: Match) -> None:
        self._table = table
        self._match = match
        self._given_up: set[Place] = set()
        """Cards that outstayed their graces, and earn no more until they have come back."""

    async def follow(self, call: Call, turn: Turn, moment: int, busy: Callable[[], bool]) -> int:
        """Waits for the end of a turn and its graces, and gives that moment."""
        given = self._drawn(call, turn)
        while True:
            await self._table.wait_until(end := moment + given * GRACE)
            missing = missing_cards(self._table, self._match)
            self._given_up &= missing
            if missing <= self._given_up and not busy():
                return end
            if given == MOST_GRACES:
                self._given_up = missing
                return end
            given += 1

    def _drawn(self, call: Call, turn: Turn) -> int:
        """Any turn in which a player can be slow has its lot."""
        can_be_slow = bool(turn.picks) or (turn.looks and self._match.with_cards)
        draw, graces = seeded_rng(self._match, call, f"{turn.name} grace"), 0
        while can_be_slow and graces < MOST_GRACES and draw.random() < GRACE_ODDS:
            graces += 1
        return graces
