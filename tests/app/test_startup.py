from contextlib import closing

from wolftable.app.startup import open_board
from wolftable_wiring.build import LAMP_BOARDS, LAMP_BUS, full

MODE_1, AT_POWER_ON = 0x00, 0x11


def test_an_emulated_table_finds_its_lamps_on_the_pins_that_the_settings_name():
    build = full(3).with_wires_swapped("lamp_sda", "reader_s0")
    with closing(open_board(build, emulated=True)) as board:
        assert board.i2c(LAMP_BUS).read_byte_data(LAMP_BOARDS["red"], MODE_1) == AT_POWER_ON
