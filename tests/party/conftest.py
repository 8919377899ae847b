import pytest

from support.party import PartyNight


@pytest.fixture
def night():
    night = PartyNight()
    yield night
    night.close()


@pytest.fixture
def stored_night(tmp_path):
    """One whose games and keys are on disk."""
    night = PartyNight(tmp_path)
    yield night
    night.close()
