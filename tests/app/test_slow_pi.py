"""Sixteen pods on the modelled slow Pi. benchmarks/slow_pi.py has the long runs."""

import pytest

from support.slow_pi import BusyTable
from wolftable.core.clock import MILLISECOND, SECOND


@pytest.mark.parametrize("milliseconds", [50, 90])
def test_no_tap_is_lost_and_each_lights_its_lamp_in_time(milliseconds):
    tally = BusyTable(seed=milliseconds).taps(40, milliseconds)
    assert tally.counted == 40
    assert tally.in_a_stall
    assert max(tally.to_lamp) < 100


def test_taps_made_wholly_inside_a_stall_all_count_but_show_only_after_it():
    table = BusyTable()
    lamps = table.emulator.lamps()
    table.stall()
    for _ in range(3):
        table.press(5, 70)
        table.run(120 * MILLISECOND)
    assert (table.pointer.position, table.emulator.lamps()) == (0, lamps)
    table.run(4 * SECOND)
    assert table.pointer.position == 3


@pytest.mark.parametrize("at_once", [1, 2])
@pytest.mark.parametrize(("milliseconds", "is_a_look"), [(1000, True), (500, False)])
def test_a_second_is_a_look_and_half_a_second_is_not(milliseconds, is_a_look, at_once):
    tally = BusyTable(seed=at_once).lifts(10, milliseconds, at_once, stall_rate=0.5)
    assert tally.in_a_stall
    assert tally.counted == tally.made * is_a_look
