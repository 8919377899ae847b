"""Where finished games are kept.

A game is played in a folder of its own and copied here when it is over. So neither a second
simulator, nor a game that was left open, nor a disk that cannot be written is ever in its way.
"""

import logging
from contextlib import closing
from pathlib import Path

from wolftable.core.errors import FileProblem, TableError
from wolftable.storage.journal import Journal, Match
from wolftable.storage.journal.history import past_games

log = logging.getLogger(__name__)


def has_games(archive: Path) -> bool:
    try:
        return bool(past_games(archive, last=1))
    except (TableError, OSError):
        return False


def keep(archive: Path, match: Match) -> None:
    with closing(Journal(archive, _warn)) as journal:
        copy = journal.begin(match.setup)
        copy.write(*match.entries)
        journal.end(copy)


def open_match(games: Path) -> Match | None:
    """The game that a running table has in play, as far as it is on disk."""
    with closing(Journal(games, _warn)) as journal:
        return journal.interrupted()


def _warn(problem: FileProblem) -> None:
    log.warning("%s", problem.message)
