"""A file of games that is read-only for a while, in the hands of a user who is not root."""

import os
import sys
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from support.games import WAYS
from wolftable.storage.journal import Journal
from wolftable.storage.journal.entries import Setup
from wolftable.storage.journal.history import past_games
from wolftable.storage.settings import InputMode, Pace

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's user ids")

DEAL = WAYS["cards"].record(0, players=3).deal
SETUP = Setup(DEAL, (1, 2, 3, 14, 15, 16), tuple("abcdef"), InputMode.CARDS, Pace.NORMAL, 5, 7)
NOBODY = 65534


def play(path):
    mishaps = []
    with closing(Journal(path, mishaps.append)) as journal:
        journal.end(journal.begin(SETUP))
    return [mishap.kind for mishap in mishaps]


@contextmanager
def not_as_root():
    """Root may write to any file."""
    ids = os.getresuid()
    if os.geteuid() == 0:
        os.setresuid(NOBODY, NOBODY, 0)
    try:
        yield
    finally:
        os.setresuid(*ids)


@pytest.fixture
def read_only():
    play(None)  # Whatever is imported late may lie where only root can read it.
    with not_as_root(), TemporaryDirectory() as folder:
        play(path := Path(folder, "games.sqlite"))
        path.chmod(0o444)
        yield path


def test_reading_the_history_leaves_no_file_behind(read_only):
    assert len(past_games(read_only)) == 1
    assert list(read_only.parent.iterdir()) == [read_only]


def test_the_table_saves_again_once_the_file_can_be_written(read_only):
    assert play(read_only) == ["storage"]
    read_only.chmod(0o644)
    assert play(read_only) == []
    assert len(past_games(read_only)) == 2
