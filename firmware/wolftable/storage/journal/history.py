"""The games that a table has played. Reading them never changes the file."""

import sqlite3
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wolftable.core.errors import InputError, TableError
from wolftable.storage.journal import database


@dataclass(frozen=True)
class PastGame:
    number: int
    date: str
    game: str
    players: int
    finished: bool
    teams: tuple[str, ...]


def past_games(path: Path, last: int | None = None) -> list[PastGame]:
    """The games, oldest first, without the one in play: its record would give the roles away."""
    rows = _query(
        path,
        "SELECT number, date, game, players, teams FROM games"
        " WHERE record IS NOT NULL ORDER BY number DESC LIMIT ?",
        -1 if last is None else last,
    )
    return [
        PastGame(number, date, game, players, teams is not None, tuple((teams or "").split()))
        for number, date, game, players, teams in reversed(rows)
    ]


def record_of(path: Path, number: int) -> str:
    rows = _query(path, "SELECT record FROM games WHERE number = ? AND record IS NOT NULL", number)
    if not rows:
        raise InputError(f"There is no game {number}. `wolftable history` lists the games.")
    return str(rows[0][0])


def _query(path: Path, sql: str, value: int) -> list[Any]:
    if not path.exists() or not path.stat().st_size:
        return []
    try:
        with closing(database.connect_to_read(path)) as games:
            return games.execute(sql, [value]).fetchall()
    except sqlite3.Error as error:
        cure = " Start the table, and it keeps what it can." if database.is_damage(error) else ""
        raise TableError(f"The games in {path} cannot be read: {error}.{cure}") from error
