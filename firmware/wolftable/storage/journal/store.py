"""Saving the game in play, and finding it again after a restart."""

import sqlite3
from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from wolftable.core.errors import FileProblem
from wolftable.storage.journal import database
from wolftable.storage.journal.entries import Setup, entry_text, read_entry, read_setup, setup_text
from wolftable.storage.journal.match import Match
from wolftable_engine.records import write_record

_Work = Callable[[sqlite3.Connection], object]


class Journal:
    """The writer of the games file. It reports a failure of the disk, and never stops a game."""

    def __init__(self, path: Path | None, report: Callable[[FileProblem], None]) -> None:
        """Opens the file. With no path, the games are kept in memory."""
        self.path = path
        self._report = report
        self._failing = False
        self._number: int | None = None
        """The number of the game in play, once it has a row."""
        self._saved = 0
        """How many of its entries are on disk."""
        self._database = self._open()

    def begin(self, setup: Setup) -> Match:
        date = datetime.now().astimezone().isoformat(timespec="seconds")
        match = Match(setup, date, self._save)
        self._number, self._saved = None, 0
        self._save(match)
        return match

    def interrupted(self) -> Match | None:
        """The game that was in play when the table last stopped."""
        try:
            return self._read_open_game()
        except (ValueError, LookupError, TypeError) as error:
            self._report(FileProblem("damaged", f"The interrupted game cannot be read: {error}"))
            self._transact(lambda db: db.execute("UPDATE games SET open = 0 WHERE open"))
        except sqlite3.Error as error:
            if self._recover(error):
                return self.interrupted()
        return None

    def end(self, match: Match) -> None:
        """Closes a game that is over or given up, and keeps only its record."""

        def close(db: sqlite3.Connection) -> None:
            number = self._store(db, match)
            self._keep_record(db, number, match)
            db.execute("UPDATE games SET open = 0 WHERE number = ?", [number])
            db.execute("DELETE FROM entries WHERE game = ?", [number])

        self._transact(close)

    def has_finished_a_game(self) -> bool:
        try:
            finished = "SELECT 1 FROM games WHERE teams IS NOT NULL LIMIT 1"
            return self._database.execute(finished).fetchone() is not None
        except sqlite3.Error:
            return True

    def close(self) -> None:
        self._database.close()

    def _commit(self, db: sqlite3.Connection) -> None:
        """Commits. A rehearsal overrides this, to cut the power on either side of it."""
        db.commit()

    def _open(self) -> sqlite3.Connection:
        try:
            return database.connect(self.path)
        except (sqlite3.Error, OSError) as error:
            if database.is_damage(error) and self._set_aside():
                return self._open()
            self._cannot_save(error)
        try:
            # What is there may still be resumed, even though nothing more can be added.
            return database.connect_to_read(self.path) if self.path else database.connect(None)
        except sqlite3.Error:
            return database.connect(None)

    def _read_open_game(self) -> Match | None:
        db = self._database
        game = db.execute(
            "SELECT number, date, setup FROM games"
            " WHERE open AND number = (SELECT max(number) FROM games)"
        ).fetchone()
        if game is None:
            return None
        self._number, date, setup = game
        rows = db.execute("SELECT entry FROM entries WHERE game = ? ORDER BY position", game[:1])
        entries = [read_entry(text) for (text,) in rows]
        self._saved = len(entries)
        return Match(read_setup(setup), date, self._save, entries)

    def _save(self, match: Match) -> None:
        """Writes all that is not yet on disk, so a disk that comes back misses nothing."""
        number = None

        def add(db: sqlite3.Connection) -> None:
            nonlocal number
            number = self._store(db, match)
            if match.game.ask is None:
                self._keep_record(db, number, match)

        if self._transact(add):
            self._number, self._saved = number, len(match.entries)

    def _store(self, db: sqlite3.Connection, match: Match) -> int | None:
        deal = match.setup.deal
        added = db.execute(
            "INSERT OR IGNORE INTO games (number, date, setup, game, players) VALUES (?,?,?,?,?)",
            [self._number, match.date, setup_text(match.setup), deal.game, len(deal.seats)],
        )
        number = self._number or added.lastrowid
        db.executemany(
            "INSERT OR REPLACE INTO entries VALUES (?, ?, ?)",
            [
                (number, position, entry_text(match.entries[position]))
                for position in range(self._saved, len(match.entries))
            ],
        )
        return number

    def _keep_record(self, db: sqlite3.Connection, number: int | None, match: Match) -> None:
        verdict = match.game.verdict()
        teams = " ".join(verdict.teams) if verdict.finished else None
        db.execute(
            "UPDATE games SET teams = ?, record = ? WHERE number = ?",
            [teams, write_record(match.record()), number],
        )

    def _transact(self, work: _Work) -> bool:
        """Whether the work was committed, if need be to a new file."""
        try:
            with self._database as db:
                work(db)
                self._commit(db)
        except sqlite3.Error as error:
            return self._recover(error) and self._transact(work)
        self._failing = False
        return True

    def _recover(self, error: sqlite3.Error) -> bool:
        """Whether there is a new file to try again on."""
        if not database.is_damage(error):
            self._cannot_save(error)
            return False
        self._database.close()
        self._saved = 0
        self._database = self._open() if self._set_aside() else database.connect(None)
        return True

    def _set_aside(self) -> bool:
        try:
            damaged = self.path and database.set_aside(self.path)
        except (sqlite3.Error, OSError) as error:
            self._cannot_save(error)
            return False
        message = f"{self.path} was damaged. It is now {damaged}; the readable games were kept."
        self._report(FileProblem("damaged", message))
        return True

    def _cannot_save(self, error: Exception) -> None:
        if not self._failing:
            self._report(FileProblem("storage", f"Games cannot be saved in {self.path}: {error}."))
        self._failing = True
