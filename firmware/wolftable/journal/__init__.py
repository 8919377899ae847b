"""Every step of a game, on disk before it is shown."""

from wolftable.journal.match import Match
from wolftable.journal.store import Journal

__all__ = ["Journal", "Match"]
