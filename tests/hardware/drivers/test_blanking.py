"""A part that stops answering with a secret lit: it goes dark, or is known to show."""

import pytest

from wolftable.hardware.drivers.hardware import Hardware
from wolftable.hardware.events import Fault, Light, Trouble
from wolftable.table.health import Health
from wolftable_wiring.build import full

DARK, NIGHT, DAY = (0, 0, 0), (0, 0, 12), (0, 90, 0)
RED_BOARD, BLUE_BOARD = 1, 3


def without_the_wires(emulator):
    emulator.strike(Fault.NO_BLANKING)


def health_of(bench):
    health = Health(bench.build)
    for trouble in bench.troubles():
        health.note(trouble)
    return health


def at_night(bench):
    """Lights pod 1's lamp and the screen, for one player's eyes."""
    bench.hardware.keep_secrets(True)
    bench.hardware.light([NIGHT, DARK], is_secret=True)
    bench.hardware.draw(bench.picture((0, 0, 9, 9)), "a role", is_secret=True)
    bench.run(0.3)
    assert bench.emulator.lamps() == (NIGHT, DARK)
    assert any(bench.emulator.screen_pixels())
    return bench


def close_eyes(bench):
    bench.hardware.light([DARK, DARK], is_secret=True)
    bench.hardware.draw(bench.picture(), "nothing", is_secret=True)
    bench.run(0.15)


@pytest.mark.parametrize("board", [None, BLUE_BOARD])
def test_frozen_lamps_are_darkened_and_never_show_their_old_light_again(bench, board):
    bench = at_night(bench(2))
    bench.emulator.strike(Fault.LAMPS_FROZEN, board)
    close_eyes(bench)
    assert bench.emulator.lamps() == (DARK, DARK)
    assert health_of(bench).suffers(Fault.LAMPS_FROZEN)
    assert not [each for each in bench.troubles() if each.fault is Fault.SECRET_SHOWING]
    bench.hardware.light([DARK, DAY])
    bench.emulator.mend(Fault.LAMPS_FROZEN, board)
    seen = set()
    bench.emulator.listener = lambda transfer: seen.add(bench.emulator.lamps()[0])
    bench.run(1.2)
    assert (seen, bench.emulator.lamps()) == ({DARK}, (DARK, DAY))
    assert health_of(bench).troubles == []


def test_a_board_that_holds_no_secret_costs_only_its_colour(bench):
    bench = at_night(bench(2))
    bench.emulator.strike(Fault.LAMPS_FROZEN, RED_BOARD)
    bench.run(1.1)
    assert bench.emulator.lamps() == (NIGHT, DARK)
    assert bench.log == [Trouble(Fault.LAMP_BOARD_MISSING, boards=("red",))]


def test_the_other_colours_come_back_when_the_game_is_over(bench):
    bench = at_night(bench(2))
    bench.emulator.strike(Fault.LAMP_BOARD_MISSING, BLUE_BOARD)
    close_eyes(bench)
    bench.hardware.light([DAY, DAY])
    bench.run(2)
    assert bench.emulator.lamps() == (DARK, DARK)
    bench.hardware.keep_secrets(False)
    bench.run(0.1)
    assert bench.emulator.lamps() == (DAY, DAY)


def test_a_frozen_screen_is_darkened_and_comes_back_without_its_old_picture(bench):
    bench = at_night(bench(2))
    bench.emulator.strike(Fault.OLED_NO_ACK)
    close_eyes(bench)
    assert bench.log == [Trouble(Fault.OLED_NO_ACK)]
    assert bench.hardware.drawn is None
    bench.emulator.mend(Fault.OLED_NO_ACK)
    seen = {bench.emulator.screen_pixels()}
    bench.emulator.listener = lambda transfer: seen.add(bench.emulator.screen_pixels())
    bench.run(1)
    assert (seen, bench.hardware.drawn) == ({bytes(1024)}, "nothing")


@pytest.mark.parametrize("wires_come_off", ["never fitted", "at night"])
@pytest.mark.parametrize(
    ("fault", "light"), [(Fault.LAMPS_FROZEN, Light.LAMPS), (Fault.OLED_NO_ACK, Light.SCREEN)]
)
def test_with_no_wire_the_table_knows_that_a_secret_shows(bench, fault, light, wires_come_off):
    bench = at_night(bench(2, before=None if wires_come_off == "at night" else without_the_wires))
    without_the_wires(bench.emulator)
    bench.emulator.strike(fault)
    close_eyes(bench)
    assert any(bench.emulator.lamps()[0] + tuple(bench.emulator.screen_pixels()))
    assert health_of(bench).may_show_a_secret == {light}
    bench.emulator.mend(fault)
    bench.run(1.2)
    assert not any(bench.emulator.lamps()[0] + tuple(bench.emulator.screen_pixels()))
    assert health_of(bench).may_show_a_secret == set()


def test_a_screen_that_freezes_while_dark_shows_no_secret_but_lamps_count_as_lit(bench):
    """Otherwise the warning would tell which colours had been lit."""
    bench = at_night(bench(2, before=without_the_wires))
    close_eyes(bench)
    bench.emulator.strike(Fault.LAMPS_FROZEN)
    bench.emulator.strike(Fault.OLED_NO_ACK)
    bench.run(1.3)
    bench.hardware.light([NIGHT, DARK], is_secret=True)
    bench.hardware.draw(bench.picture((0, 0, 9, 9)), "a role", is_secret=True)
    bench.run(1)
    assert health_of(bench).may_show_a_secret == {Light.LAMPS}


def test_a_module_that_came_back_during_a_pulse_is_not_taken_to_have_a_reset_pin(bench):
    bench = bench(2, display="sh1106", before=lambda emulator: emulator.strike(Fault.OLED_NO_ACK))
    bench.run(0.015)
    bench.emulator.mend(Fault.OLED_NO_ACK)
    at_night(bench).emulator.strike(Fault.OLED_NO_ACK)
    close_eyes(bench)
    assert health_of(bench).may_show_a_secret == {Light.SCREEN}


@pytest.mark.parametrize("is_in_a_game", [True, False])
def test_a_new_program_mistrusts_what_a_killed_one_left_lit(bench, is_in_a_game):
    bench = at_night(bench(2, before=without_the_wires))
    bench.emulator.strike(Fault.LAMPS_FROZEN)
    bench.hardware = Hardware(bench.emulator.connect(), bench.build)
    bench.hardware.keep_secrets(is_in_a_game)
    bench.run(0.3)
    assert bool(health_of(bench).may_show_a_secret) == is_in_a_game


def test_closing_darkens_parts_that_no_longer_answer(bench):
    bench = at_night(bench(2))
    bench.emulator.strike(Fault.LAMPS_FROZEN)
    bench.emulator.strike(Fault.OLED_NO_ACK)
    bench.hardware.close()
    assert not any(bench.emulator.lamps()[0] + tuple(bench.emulator.screen_pixels()))


def test_a_pin_with_no_oe_wire_is_never_driven_and_may_be_held_by_an_overlay(bench):
    def hold_the_pin(emulator):
        without_the_wires(emulator)
        emulator.header.busy.add(13)

    at_night(bench(2, before=hold_the_pin))
    pins = at_night(bench(2, before=without_the_wires)).hardware._board.pins
    assert pins.pin(13).function == "input"


def test_a_build_that_gives_the_pin_to_another_signal_works_without_blanking(bench):
    bench = at_night(bench(2, pins=full().with_pins({"table_button": 13}).pins))
    bench.emulator.strike(Fault.LAMPS_FROZEN)
    close_eyes(bench)
    assert health_of(bench).may_show_a_secret == {Light.LAMPS}
