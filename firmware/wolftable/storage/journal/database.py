"""The SQLite file that holds the games, and what to do when it is damaged."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from wolftable.storage.files import spare_name

FORMAT = 1

_SCHEMA = f"""
BEGIN;
CREATE TABLE games (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    date TEXT NOT NULL,
    setup TEXT NOT NULL,
    open INTEGER NOT NULL DEFAULT 1,
    game TEXT NOT NULL,
    players INTEGER NOT NULL,
    teams TEXT,
    record TEXT
);
CREATE INDEX open_games ON games (number) WHERE open;
CREATE TABLE entries (
    game INTEGER NOT NULL,
    position INTEGER NOT NULL,
    entry TEXT NOT NULL,
    PRIMARY KEY (game, position)
) WITHOUT ROWID;
PRAGMA user_version = {FORMAT};
COMMIT;
"""
_LOST_ROWS_IN_A_ROW = 1_000


class NewerFormatError(sqlite3.OperationalError):
    pass


class _DamageError(sqlite3.DatabaseError):
    sqlite_errorcode = sqlite3.SQLITE_CORRUPT


def is_damage(error: Exception) -> bool:
    """Whether the file itself is broken, as opposed to its disk being full or read-only."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def connect(path: Path | None) -> sqlite3.Connection:
    """Opens the games for writing, making the file if need be. No path keeps them in memory."""
    if path:
        path.parent.mkdir(parents=True, exist_ok=True)
    database = sqlite3.connect(path or ":memory:", timeout=1)
    try:
        if _format_of(database) == 0:
            database.execute("PRAGMA journal_mode = WAL")
            database.executescript(_SCHEMA)
        database.execute("PRAGMA synchronous = FULL")
        if (finding := database.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
            raise _DamageError(finding)
    except sqlite3.Error:
        database.close()
        raise
    return database


def connect_to_read(path: Path) -> sqlite3.Connection:
    try:
        return _connect_by_uri(path, "mode=ro")
    except NewerFormatError:
        raise
    except sqlite3.OperationalError:
        # A reader shares a scratch file with the writer, and a read-only disk has no room for it.
        return _connect_by_uri(path, "immutable=1")


def set_aside(path: Path) -> Path:
    """Renames a damaged file, and starts a new one with all that can still be read from it."""
    damaged = spare_name(f"{path.with_suffix('')}.damaged", path.suffix)
    for part in ("-wal", "-shm", ""):
        with suppress(FileNotFoundError):
            Path(f"{path}{part}").rename(f"{damaged}{part}")
    with closing(sqlite3.connect(damaged)) as old, closing(connect(path)) as new, new:
        _salvage(old, new)
    return damaged


def _connect_by_uri(path: Path, query: str) -> sqlite3.Connection:
    database = sqlite3.connect(f"{path.absolute().as_uri()}?{query}", uri=True)
    try:
        _format_of(database)
    except sqlite3.Error:
        database.close()
        raise
    return database


def _format_of(database: sqlite3.Connection) -> int:
    found: int = database.execute("PRAGMA user_version").fetchone()[0]
    if found > FORMAT:
        raise NewerFormatError("it was written by a newer wolftable")
    return found


def _salvage(old: sqlite3.Connection, new: sqlite3.Connection) -> None:
    """Asks for each game by its number, so that one bad page hides only the games on it."""
    with suppress(sqlite3.Error):
        old.execute("PRAGMA writable_schema = ON")  # Lets a file that was cut short be read.
    number = last_found = 0
    while (number := number + 1) <= last_found + _LOST_ROWS_IN_A_ROW:
        with suppress(sqlite3.Error):
            for game in old.execute("SELECT * FROM games WHERE number = ?", [number]).fetchall():
                last_found = number
                new.execute("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?)", game)
                entries = old.execute("SELECT * FROM entries WHERE game = ?", [number])
                new.executemany("INSERT INTO entries VALUES (?, ?, ?)", entries)
