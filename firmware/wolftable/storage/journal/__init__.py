"""The journal: every step of a game, on disk before it is shown."""

from wolftable.storage.journal.match import Match
from wolftable.storage.journal.store import Journal

__all__ = ["Journal", "Match"]
