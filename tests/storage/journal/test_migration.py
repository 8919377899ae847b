import sqlite3
from contextlib import closing

import pytest

from support import SAMPLES
from support.journals import MAIN, RELEASED, WAL, Contents, files_of, flipped, lay_out, specimen
from wolftable.storage.journal import Journal, database

PAGE, WAL_HEADER, FRAME = 4096, 32, 24 + 4096


def format_of(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


@pytest.fixture(params=["home", "script", "with a wal"])
def released(request, path):
    if request.param == "script":
        with closing(sqlite3.connect(path)) as db:
            db.executescript((SAMPLES / "journal-1.sql").read_text("utf-8"))
    else:
        is_plain = request.param == "home"
        lay_out({MAIN: RELEASED.read_bytes()} if is_plain else specimen(1).files, path.parent)
    return path


def test_format_1_becomes_format_2_with_every_game_and_entry(released, opened, mishaps):
    before = Contents.of(released)
    assert before.games
    assert opened().interrupted().entries == before.in_play[-1]
    assert (format_of(released), Contents.of(released), mishaps) == (2, before, [])


def test_history_leaves_format_1_as_it_is(released):
    before = {WAL: b"", **files_of(released)}
    assert Contents.of(released).games
    assert {WAL: b"", **files_of(released)} == before


def cuts_during_the_migration(path):
    """The disk after each half frame of its commit, and after each page of its checkpoint."""
    old = RELEASED.read_bytes()
    with closing(database.connect(lay_out({MAIN: old}, path.parent))):
        committed = files_of(path)
    assert committed[MAIN] == old
    wal, new = committed[WAL], path.read_bytes()
    for length in (0, *range(WAL_HEADER, len(wal) + 1, FRAME // 2)):
        yield {MAIN: old, WAL: wal[:length]}
    for length in range(PAGE // 2, len(new) + 1, PAGE // 2):
        yield {MAIN: new[:length] + old[length:], WAL: wal}


def test_a_power_cut_at_any_point_of_the_migration_spoils_nothing(path, tmp_path, mishaps):
    whole, formats = Contents.of_files({MAIN: RELEASED.read_bytes()}), set()
    for number, files in enumerate(cuts_during_the_migration(path)):
        cut = lay_out(files, tmp_path / str(number))
        assert Contents.of(cut) == whole
        formats.add(format_of(lay_out(files, tmp_path / f"{number}-untouched")))
        Journal(cut, mishaps.append).close()
        assert (format_of(cut), Contents.of(cut), mishaps) == (2, whole, [])
    assert formats == {1, 2}


@pytest.mark.parametrize(
    "change",
    [
        "DELETE FROM entries WHERE position = 16",
        "UPDATE entries SET entry = CAST(entry AS BLOB) WHERE position = 16",
        """UPDATE entries SET entry = '["Voted", {"seat": 7, "target": 1}]' WHERE position = 20""",
        """UPDATE entries SET entry = '["Asked", {"lap": 5, "seat": 1}]' WHERE position = 23""",
        """UPDATE games SET setup = replace(setup, '"pods": [1, 2', '"pods": [1, 3') WHERE open""",
    ],
)
def test_an_open_game_that_no_table_could_have_written_is_not_migrated(
    path, opened, mishaps, change
):
    lay_out({MAIN: RELEASED.read_bytes()}, path.parent)
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(change)
    assert opened().interrupted() is None
    assert [mishap.kind for mishap in mishaps] == ["lost-game", "damaged"]
    assert list(Contents.of(path).games) == [1, 2, 3]


def test_an_open_game_is_not_resumed_short_of_the_entries_that_a_broken_page_hides(path, opened):
    count_of_entries = 4 * PAGE + 4
    path.write_bytes(flipped(RELEASED.read_bytes(), 8 * count_of_entries + 4))
    assert opened().interrupted() is None
    assert list(Contents.of(path).games) == [1, 2, 3]
