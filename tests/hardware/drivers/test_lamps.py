import pytest

from wolftable.hardware.events import Fault, Trouble

DARK, NIGHT = (0, 0, 0), (0, 0, 12)
BLUE_BOARD = 3


def test_every_level_of_every_colour_reaches_its_lamp(bench):
    bench = bench()
    for first in range(0, 256, 16):
        colours = tuple((level, 255 - level, level // 2) for level in range(first, first + 16))
        bench.hardware.light(colours)
        bench.run(0.08)
        assert bench.emulator.lamps() == colours


def test_only_what_changed_is_written(bench):
    bench = bench(2)
    bench.hardware.light([(9, 9, 9), (9, 9, 9)])
    bench.run(0.2)
    transfers = []
    bench.emulator.listener = transfers.append
    bench.hardware.light([(9, 9, 9), (9, 200, 9)])
    bench.run(0.2)
    assert [(t.bus, t.target) for t in transfers] == [("lamps", 0x41)]


def test_a_starter_led_takes_the_brightest_part_of_its_colour(bench):
    bench = bench(3, kind="starter")
    bench.hardware.light([(200, 30, 0), NIGHT, DARK])
    assert [max(colour) for colour in bench.emulator.lamps()] == [200, 12, 0]


def test_night_lamps_stay_visible_without_the_blue_board(bench):
    bench = bench(2)
    bench.hardware.light([NIGHT, DARK])
    bench.run(0.2)
    bench.emulator.strike(Fault.LAMP_BOARD_MISSING, BLUE_BOARD)
    bench.run(1.1)
    assert bench.emulator.lamps() == ((12, 12, 0), DARK)
    assert bench.log == [Trouble(Fault.LAMP_BOARD_MISSING, boards=("blue",))]
    bench.emulator.mend(Fault.LAMP_BOARD_MISSING, BLUE_BOARD)
    bench.run(1.1)
    assert bench.emulator.lamps() == (NIGHT, DARK)
    assert bench.log[-1].mended


def test_a_board_that_lost_power_for_an_instant_is_lit_again(bench):
    bench = bench(1)
    bench.hardware.light([NIGHT])
    bench.run(0.2)
    bench.emulator.lamp_boards["blue"].lose_power()
    bench.run(1)
    assert bench.emulator.lamps() == (NIGHT,)
    assert bench.log == []


@pytest.mark.parametrize("seed", range(3))
def test_lamps_come_right_on_a_bus_that_drops_transfers(bench, seed):
    bench = bench(seed=seed)
    bench.emulator.lamp_bus.error_rate = 0.05
    for level in range(1, 30):
        bench.hardware.light([(level, 0, 2 * level)] * 16)
        bench.run(0.04)
    bench.emulator.lamp_bus.error_rate = 0
    bench.run(1.1)
    assert bench.emulator.lamps() == ((29, 0, 58),) * 16


def test_a_bus_with_no_board_stalls_the_table_only_once(bench):
    bench = bench(1)
    for board in (1, 2, 3):
        bench.emulator.strike(Fault.LAMP_BOARD_MISSING, board)
    assert {trouble.boards for trouble in bench.run_self_test().troubles} == {
        ("red",),
        ("green",),
        ("blue",),
    }
    bench.hardware.light([NIGHT])
    bench.run(5)
    assert bench.emulator.traffic["lamps"].transfers == 1
    for board in (1, 2, 3):
        bench.emulator.mend(Fault.LAMP_BOARD_MISSING, board)
    assert bench.run_self_test().troubles == ()
    assert bench.emulator.lamps() == (NIGHT,)
