import errno

import pytest
from gpiozero import PWMLED

from support.bench import RegisterBench
from wolftable.hardware.events import Fault
from wolftable_wiring.build import full, starter

RED, GREEN, BLUE, ALL_CALL = 0x40, 0x41, 0x42, 0x70
MODE_1, MODE_2, PRE_SCALE = 0x00, 0x01, 0xFE
FULL_ON = [0, 0x10, 0, 0]
OFF = (0, 0, 0)


@pytest.fixture
def bus(bench):
    return bench.board.i2c(3)


def wake(bench, bus):
    bus.write_i2c_block_data(ALL_CALL, MODE_1, [0x21])
    bench.wait(500)


def test_a_board_starts_asleep_with_every_channel_fully_off(bus, emulator):
    registers = (MODE_1, MODE_2, PRE_SCALE, 0x09, 0x45, 0x46)
    assert (
        bytes(bus.read_byte_data(RED, each) for each in registers).hex(" ") == "11 04 1e 10 10 00"
    )
    assert emulator.lamps() == (OFF,) * 16


@pytest.mark.parametrize(
    ("channel", "brightness"),
    [
        ([0, 0, 0, 0x04], 64),
        ([0, 0x0E, 0, 0x02], 64),
        ([0, 0, 1, 0], 1),
        (FULL_ON, 255),
        ([0, 0x10, 0, 0x10], 0),
    ],
    ids=["a quarter", "wrapping round", "faintest", "full on", "full off wins"],
)
def test_a_pods_colour_is_linear_in_its_channels_duty(bench, bus, emulator, channel, brightness):
    wake(bench, bus)
    assert emulator.lamps() == (OFF,) * 16
    assert bench.time(lambda: bus.write_i2c_block_data(GREEN, 0x06 + 4 * 2, channel)) == 560
    assert emulator.lamps() == (OFF, OFF, (0, brightness, 0)) + (OFF,) * 13


def test_without_auto_increment_every_byte_lands_in_one_register(bus):
    bus.write_i2c_block_data(RED, 0x06, [1, 2, 3])
    assert [bus.read_byte_data(RED, register) for register in (6, 7)] == [3, 0]


def test_the_prescaler_takes_a_write_only_in_sleep(bench, bus):
    bus.write_i2c_block_data(RED, PRE_SCALE, [1])
    wake(bench, bus)
    bus.write_i2c_block_data(RED, PRE_SCALE, [5])
    assert bus.read_byte_data(RED, PRE_SCALE) == 3


def test_light_comes_half_a_millisecond_after_waking(bench, bus, emulator):
    bus.write_i2c_block_data(BLUE, MODE_1, [0x30])
    bus.write_i2c_block_data(BLUE, 0x06, FULL_ON)
    bus.write_i2c_block_data(BLUE, MODE_1, [0x20])
    assert emulator.lamps()[0] == OFF
    bench.wait(500)
    assert emulator.lamps()[0] == (0, 0, 255)


def test_channels_that_slept_wait_for_a_restart(bench, bus, emulator):
    wake(bench, bus)
    bus.write_i2c_block_data(RED, 0x06, FULL_ON)
    bus.write_i2c_block_data(RED, MODE_1, [0x31])
    wake(bench, bus)
    assert emulator.lamps()[0] == OFF
    bus.write_i2c_block_data(RED, MODE_1, [0xA1])
    assert emulator.lamps()[0] == (255, 0, 0)


def test_all_call_and_all_channels_reach_every_lamp(bench, bus, emulator):
    wake(bench, bus)
    bus.write_i2c_block_data(ALL_CALL, 0xFA, FULL_ON)
    assert set(emulator.lamps()) == {(255, 255, 255)}
    bus.write_i2c_block_data(RED, MODE_1, [0x20])
    bus.write_i2c_block_data(ALL_CALL, 0xFD, [0x10])
    assert set(emulator.lamps()) == {(255, 0, 0)}


@pytest.mark.parametrize(("mode", "red"), [(0x14, 255), (0x10, 0)], ids=["inverted", "open drain"])
def test_the_output_mode_matters(bench, bus, emulator, mode, red):
    wake(bench, bus)
    bus.write_i2c_block_data(RED, MODE_2, [mode])
    assert set(emulator.lamps()) == {(red, 0, 0)}


def test_light_outlives_the_program_but_not_a_loss_of_power(bench, bus, emulator):
    wake(bench, bus)
    bus.write_i2c_block_data(ALL_CALL, 0x06, FULL_ON)
    bench.board.close()
    assert emulator.lamps()[0] == OFF  # OE has been let go, until the next program takes it.
    bench.start()
    emulator.lamp_boards["green"].lose_power()
    assert emulator.lamps()[0] == (255, 0, 255)
    assert emulator.connect().i2c(3).read_byte_data(GREEN, MODE_1) == 0x11


def test_a_board_with_its_bridge_open_obeys_the_red_address(bench, bus, emulator):
    emulator.lamp_boards["green"].address = RED
    wake(bench, bus)
    bus.write_i2c_block_data(RED, 0x06, FULL_ON)
    assert emulator.lamps()[0] == (255, 255, 0)


def test_lamp_board_missing(bench, bus, emulator):
    emulator.strike(Fault.LAMP_BOARD_MISSING, 2)
    wake(bench, bus)
    bus.write_i2c_block_data(ALL_CALL, 0x06, FULL_ON)
    assert emulator.lamps()[0] == (255, 0, 255)
    with pytest.raises(OSError, match="Remote I/O"):
        bus.read_byte_data(GREEN, MODE_1)
    emulator.mend(Fault.LAMP_BOARD_MISSING, 2)
    assert bus.read_byte_data(GREEN, MODE_1) == 0x11


def test_with_no_board_at_all_each_try_blocks_for_a_second(bench, bus, emulator):
    for board in (1, 2, 3):
        emulator.strike(Fault.LAMP_BOARD_MISSING, board)
    began = bench.clock.now()
    with pytest.raises(OSError, match="timed out") as caught:
        bus.read_byte_data(RED, MODE_1)
    assert (caught.value.errno, bench.clock.now() - began) == (errno.ETIMEDOUT, 1_000_000)


def test_a_block_holds_32_bytes_at_most(bus):
    with pytest.raises(ValueError, match="32"):
        bus.write_i2c_block_data(RED, 0x06, [0] * 33)


def test_a_bus_can_fail_now_and_then(bus, emulator):
    emulator.lamp_bus.error_rate, failures = 0.2, 0
    for _ in range(200):
        try:
            bus.read_byte_data(RED, MODE_1)
        except OSError:
            failures += 1
    assert 20 < failures < 60


def test_a_moved_lamp_bus_works_once_the_pi_is_told():
    bench = RegisterBench(full().with_wires_swapped("lamp_sda", "lamp_scl"))
    bench.emulator.lamp_bus_pins = (24, 23)
    assert bench.board.i2c(3).read_byte_data(RED, MODE_1) == 0x11


def test_a_starter_led_is_blue_and_follows_its_pin():
    bench = RegisterBench(starter(3))
    emulator = bench.emulator
    assert emulator.lamps() == (OFF,) * 3
    with PWMLED(bench.pins["led_2"], pin_factory=bench.board.pins) as led:
        led.value = 0.2
        assert emulator.lamps() == (OFF, (0, 0, 51), OFF)
    assert emulator.lamps() == (OFF,) * 3
