import pytest

from wolftable.hardware.events import ReaderState, Reading
from wolftable.table.gestures import CardLook, LiftTracker


@pytest.mark.parametrize(("revived", "look"), [(False, CardLook(3, "04ab", 10)), (True, None)])
def test_a_card_that_comes_back_was_looked_at_unless_a_reset_revived_it(revived, look):
    lifts = LiftTracker()
    lifts.follow(Reading(3, ReaderState.CARD, 0, "04ab"))
    lifts.follow(Reading(3, ReaderState.EMPTY, 10))
    assert lifts.follow(Reading(3, ReaderState.CARD, 20, "04ab", revived)) == look
