import pytest

from support.journals import MAIN
from wolftable.storage.journal import Journal


@pytest.fixture
def path(tmp_path):
    return tmp_path / MAIN


@pytest.fixture
def mishaps():
    return []


@pytest.fixture
def opened(path, mishaps):
    journals = []

    def opened():
        journals.append(Journal(path, mishaps.append))
        return journals[-1]

    yield opened
    for journal in journals:
        journal.close()
