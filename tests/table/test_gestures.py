import pytest

from wolftable.core.clock import MILLISECOND as MS
from wolftable.hardware.events import Edge, ReaderState, Reading
from wolftable.table.gestures import CardLook, FirmPress, Hold, LiftTracker, PressTracker, Tap

LOOK = CardLook(3, "04ab", 0)


@pytest.fixture
def lifts():
    lifts = LiftTracker()
    lifts.follow(Reading(3, ReaderState.CARD, 0, "04ab"))
    lifts.follow(Reading(3, ReaderState.EMPTY, 200 * MS, late_by=200 * MS))
    return lifts


@pytest.mark.parametrize(
    ("back_at", "revived", "look"), [(820, False, LOOK), (820, True, None), (680, False, None)]
)
def test_a_card_that_comes_back_was_looked_at_unless_it_was_too_soon_or_by_a_reset(
    lifts, back_at, revived, look
):
    assert lifts.follow(Reading(3, ReaderState.CARD, back_at * MS, "04ab", revived)) == look


def test_a_card_that_stays_up_is_one_look_while_it_is_still_in_the_air(lifts):
    assert [*lifts.ripened(800 * MS)] == []
    assert [*lifts.ripened(1000 * MS)] == [LOOK]
    assert lifts.follow(Reading(3, ReaderState.CARD, 5000 * MS, "04ab")) is None


def test_a_card_that_is_still_glimpsed_was_not_lifted(lifts):
    lifts.follow(Reading(3, ReaderState.EMPTY, 500 * MS, faint=True))
    assert [*lifts.ripened(2000 * MS)] == []


@pytest.mark.parametrize(
    ("length", "gestures"),
    [(30, []), (44, []), (50, [FirmPress, Tap]), (590, [FirmPress, Tap]), (600, [FirmPress, Hold])],
)
def test_a_press_is_a_brush_a_tap_or_a_hold_by_its_length(length, gestures):
    presses = PressTracker()
    made = [*presses.follow(Edge(2, True, 0)), *presses.ripened(length * MS)]
    made += [*presses.follow(Edge(2, False, length * MS)), *presses.ripened(9000 * MS)]
    assert made == [gesture(2, 0) for gesture in gestures]
