import pytest

from support.browsers import chromium
from support.evening import Evening


@pytest.fixture(autouse=True)
def _a_home_of_its_own(tmp_path, monkeypatch):
    """No test may touch the settings, cards or games of whoever runs it."""
    monkeypatch.setenv("WOLFTABLE_HOME", str(tmp_path / "wolftable-home"))


@pytest.fixture(autouse=True)
def logged_faults(caplog):
    """A party logs an exception and goes on. That fails any test which has not asked for them."""

    def take():
        records = caplog.get_records("call")
        parts = ("wolftable.phones.", "wolftable.party.")
        faults = [it.getMessage() for it in records if it.exc_info and it.name.startswith(parts)]
        records.clear()
        return faults

    yield take
    assert take() == []


@pytest.fixture
def set_table(tmp_path):
    """Makes an `Evening`, with these settings."""
    evenings = []

    def set_table(folder=None, **settings):
        evenings.append(Evening(folder or tmp_path / f"table-{len(evenings)}", **settings))
        return evenings[-1]

    yield set_table
    for evening in evenings:
        evening.rehearsal.close()


@pytest.fixture
def evening(set_table):
    return set_table()


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser
