import pytest

from wolftable.cli.play import open_table
from wolftable.core.errors import TableError
from wolftable.storage.home import find_home
from wolftable.storage.settings import SettingsFile
from wolftable_wiring.build import LAMP_BOARDS, LAMP_BUS, full

ALL_CALL_ADDRESS, AT_POWER_ON = 0x05, 0xE0


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("WOLFTABLE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


def test_an_emulated_table_finds_its_lamps_on_the_pins_that_the_settings_name():
    build = full(3).with_wires_swapped("lamp_sda", "reader_s0")
    SettingsFile(find_home().settings).change(build=build)
    with open_table(emulated=True) as run:
        lamps = run.board.i2c(LAMP_BUS)
        assert run.table.settings.build == build
        assert lamps.read_byte_data(LAMP_BOARDS["red"], ALL_CALL_ADDRESS) == AT_POWER_ON


def test_a_second_table_is_refused_before_it_makes_a_file(folder):
    with (
        find_home(emulated=True).claim(),
        pytest.raises(TableError, match="Another wolftable"),
        open_table(emulated=True),
    ):
        pass
    assert not any((folder / "emulated").glob("*.*"))
