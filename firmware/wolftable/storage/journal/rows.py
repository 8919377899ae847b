"""The journal's tables, and the checksums that vouch for their rows.

Format 2 is format 1 with checksums added, so one set of queries serves both.
"""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple, Self
from zlib import crc32

FORMAT = 2

FORMAT_1_TABLES = (
    """CREATE TABLE games (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    date TEXT NOT NULL,
    setup TEXT NOT NULL,
    open INTEGER NOT NULL DEFAULT 1,
    game TEXT NOT NULL,
    players INTEGER NOT NULL,
    teams TEXT,
    record TEXT
)""",
    "CREATE INDEX open_games ON games (number) WHERE open",
    """CREATE TABLE entries (
    game INTEGER NOT NULL,
    position INTEGER NOT NULL,
    entry TEXT NOT NULL,
    PRIMARY KEY (game, position)
) WITHOUT ROWID""",
)
_FORMAT_2_CHANGES = (
    "DROP INDEX IF EXISTS open_games",
    "ALTER TABLE games ADD COLUMN entry_count INTEGER",
    "ALTER TABLE games ADD COLUMN gist INTEGER",
    "ALTER TABLE games ADD COLUMN summary_checksum INTEGER",
    "ALTER TABLE games ADD COLUMN checksum INTEGER",
    "ALTER TABLE entries ADD COLUMN checksum INTEGER",
    "CREATE TABLE tally (games INTEGER NOT NULL, last INTEGER NOT NULL, checksum INTEGER NOT NULL)",
    f"PRAGMA user_version = {FORMAT}",
)
_FORMAT_1_COLUMNS = "number, date, setup, open, game, players, teams, record"
_FORMAT_1_TYPES = (int, str, str, int, str, int, str | None, str | None)
_SUMMARY_COLUMNS = "number, date, game, players, teams, record IS NOT NULL"
_SUMMARY_TYPES = (int, str, str, int, str | None, int)
_COUNT = "SELECT (SELECT count(*) FROM games), coalesce((SELECT max(number) FROM games), 0) + 0"
_SUMMARY_TEXT = "\x1f".join(["%s"] * len(_SUMMARY_TYPES))
"""Makes the text that `checksum` would, in half the time. A listing does it for every game."""
_CLOCK_ENTRY = '["Talked",'

Row = Sequence[Any]
Summary = tuple[int, str, str, int, str | None, int]
"""A game's number, date, variant, players and winning teams, and whether it has a record."""


class DamageError(sqlite3.DatabaseError):
    """An error for a file that SQLite can read, but that is not what was written."""

    sqlite_errorcode = sqlite3.SQLITE_CORRUPT


class GameRow(NamedTuple):
    number: int
    date: str
    setup: str
    is_open: int
    game: str
    players: int
    teams: str | None
    record: str | None

    @property
    def summary(self) -> Summary:
        has_record = int(self.record is not None)
        return self.number, self.date, self.game, self.players, self.teams, has_record


@dataclass(frozen=True)
class StoredGame:
    """A game as the file holds it. Only an open one has entries."""

    row: GameRow
    entries: Sequence[str] = ()
    is_checked: bool = True
    """Whether checksums have vouched for it, as they cannot in format 1."""

    def closed(self) -> Self:
        return type(self)(self.row._replace(is_open=0))


class Tally(NamedTuple):
    """How many games the file should hold, and the last number that was given out."""

    games: int
    last: int


def checksum(values: Iterable[object]) -> int:
    return crc32("\x1f".join(map(str, values)).encode())


def gist(entries: Iterable[str]) -> int:
    """A checksum of all that bears on secrets and winners: every entry but the day's clock."""
    return checksum(text for text in entries if not text.startswith(_CLOCK_ENTRY))


def game_row(row: Row, is_checked: bool) -> GameRow:
    """Verifies a whole row of `games`. One of format 1 can only be of the right shape."""
    columns = len(GameRow._fields)
    if is_checked:
        _require(checksum(row[:-1]) == row[-1], f"game {row[0]} fails its checksum")
    else:
        _require_types(row[:columns], _FORMAT_1_TYPES)
    return GameRow(*row[:columns])


def is_sound_entry(row: Row, is_checked: bool) -> bool:
    return checksum(row[:-1]) == row[-1] if is_checked else isinstance(row[2], str)


class Reader:
    """Reads either format within one transaction, and raises `DamageError` for an unsound row."""

    def __init__(self, db: sqlite3.Connection, format: int) -> None:
        self._db = db
        self._is_checked = format > 1

    @cached_property
    def tally(self) -> Tally:
        found = Tally(*self._db.execute(_COUNT).fetchone())
        if not self._is_checked:
            return found
        tally = read_tally(self._db)
        _require(found.games == tally.games and found.last <= tally.last, "a game is missing")
        return tally

    def summaries(self) -> Iterator[Summary]:
        """Every game, newest first, without the cost of reading its record."""
        check = "summary_checksum" if self._is_checked else "NULL"
        later = self.tally.last + 1
        query = f"SELECT {_SUMMARY_COLUMNS}, {check} FROM games ORDER BY number DESC"
        for row in self._db.execute(query):
            summary = row[:-1]
            if not self._is_checked:
                _require_types(summary, _SUMMARY_TYPES)
            elif crc32((_SUMMARY_TEXT % summary).encode()) != row[-1]:
                raise DamageError(f"game {row[0]} fails its checksum")
            if not 0 < row[0] < later:
                raise DamageError("the games are out of order")
            later = row[0]
            yield summary

    def verify(self, newest: int) -> None:
        for _ in islice(self.games(), newest):
            pass

    def games(self) -> Iterator[StoredGame]:
        """Every game, newest first."""
        later = self.tally.last + 1
        for row in self._select("ORDER BY number DESC"):
            game = self._with_entries(row)
            _require(0 < game.row.number < later, "the games are out of order")
            later = game.row.number
            yield game

    def game(self, number: int) -> StoredGame | None:
        row = self._select("WHERE number = ?", number).fetchone()
        return self._with_entries(row) if row else None

    def has_finished_a_game(self) -> bool:
        return any(teams is not None for *_, teams, _ in self.summaries())

    def _select(self, clause: str, *values: int) -> sqlite3.Cursor:
        added = ", entry_count, gist, summary_checksum, checksum" * self._is_checked
        return self._db.execute(f"SELECT {_FORMAT_1_COLUMNS}{added} FROM games {clause}", values)

    def _with_entries(self, row: Row) -> StoredGame:
        game = game_row(row, self._is_checked)
        if not game.is_open:
            return StoredGame(game)
        added = ", checksum" * self._is_checked
        query = f"SELECT game, position, entry{added} FROM entries WHERE game = ? ORDER BY position"
        entries = self._db.execute(query, [game.number]).fetchall()
        for position, entry in enumerate(entries):
            is_sound = entry[1] == position and is_sound_entry(entry, self._is_checked)
            _require(is_sound, f"entry {position} of game {game.number} is damaged or missing")
        texts = [entry[2] for entry in entries]
        if self._is_checked:
            is_whole = (len(texts), gist(texts)) == tuple(row[len(game) :][:2])
            _require(is_whole, f"game {game.number} has lost its last entries")
        return StoredGame(game, texts, self._is_checked)


def read_tally(db: sqlite3.Connection) -> Tally:
    found = db.execute("SELECT games, last, checksum FROM tally").fetchall()
    is_sound = len(found) == 1 and checksum(found[0][:2]) == found[0][2]
    _require(is_sound, "the tally of games fails its checksum")
    return Tally(*found[0][:2])


def write_tally(db: sqlite3.Connection, tally: Tally) -> None:
    db.execute("DELETE FROM tally")
    db.execute("INSERT INTO tally VALUES (?, ?, ?)", [*tally, checksum(tally)])


def put(db: sqlite3.Connection, game: StoredGame, saved: int = 0) -> None:
    """Adds a game or brings it up to date, given how many of its entries are there already.

    A closed game is final, and stays as it is.
    """
    number = game.row.number
    before = db.execute("SELECT open FROM games WHERE number = ?", [number]).fetchone()
    if before is None:
        tally = read_tally(db)
        write_tally(db, Tally(tally.games + 1, max(tally.last, number)))
    if before is None or before[0]:
        _write(db, game, saved if before and game.row.is_open else 0)


def remove(db: sqlite3.Connection, number: int) -> None:
    """Removes an open game with no entries. If it was the last, its number is given out again."""
    if db.execute("DELETE FROM games WHERE number = ? AND open", [number]).rowcount:
        tally = read_tally(db)
        write_tally(db, Tally(tally.games - 1, tally.last - (tally.last == number)))


def upgrade(db: sqlite3.Connection, format: int) -> None:
    """Brings an empty file, or one of format 1, to this format. The caller commits."""
    for statement in FORMAT_1_TABLES if format == 0 else ():
        db.execute(statement)
    old = Reader(db, 1)
    tally, games = old.tally, list(old.games())
    for statement in _FORMAT_2_CHANGES:
        db.execute(statement)
    for game in reversed(games):
        _write(db, game, 0)
    write_tally(db, tally)


def _write(db: sqlite3.Connection, game: StoredGame, saved: int) -> None:
    row = (*game.row, len(game.entries), gist(game.entries), checksum(game.row.summary))
    db.execute(f"INSERT OR REPLACE INTO games VALUES ({'?, ' * len(row)}?)", [*row, checksum(row)])
    number = game.row.number
    db.execute("DELETE FROM entries WHERE game = ? AND position >= ?", [number, saved])
    entries = [(number, *each) for each in enumerate(game.entries[saved:], saved)]
    db.executemany(
        "INSERT INTO entries VALUES (?, ?, ?, ?)", [(*each, checksum(each)) for each in entries]
    )


def _require_types(row: Row, types: Sequence[Any]) -> None:
    is_sound = len(row) == len(types) and all(map(isinstance, row, types)) and row[0] > 0
    _require(is_sound, f"game {row[0]} is malformed")


def _require(holds: bool, finding: str) -> None:
    if not holds:
        raise DamageError(finding)
