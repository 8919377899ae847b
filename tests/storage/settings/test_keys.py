from dataclasses import fields
from pathlib import Path

import pytest

from wolftable.core.errors import InputError
from wolftable.storage.settings import Settings, SettingsFile
from wolftable.storage.settings.keys import OPTIONS, SETTINGS, TOP
from wolftable.storage.settings.kinds import Number
from wolftable_engine.deal import Option

MANUAL = Path(__file__).parents[3] / "docs" / "settings.md"


def test_every_field_and_every_option_has_a_row():
    assert {field.name for field in fields(Settings)} == {
        *SETTINGS[TOP],
        "options",
        "names",
        "build",
    }
    assert set(SETTINGS[OPTIONS]) == set(Option)


def test_the_manual_lists_every_row():
    manual = MANUAL.read_text("utf-8")
    assert [
        name for rows in SETTINGS.values() for name in rows if f"| `{name}` |" not in manual
    ] == []


@pytest.mark.parametrize("name", [name for name, row in SETTINGS[TOP].items() if row.label])
def test_whatever_the_menu_offers_is_accepted_and_reads_back(tmp_path, name):
    offers, path = SETTINGS[TOP][name].offers, tmp_path / "settings.toml"
    assert getattr(Settings(), name) in offers
    for value in offers:
        SettingsFile(path).change(**{name: value})
        assert SettingsFile(path).settings == Settings(**{name: value})


def test_a_number_may_be_left_to_the_table():
    seconds = Number(3, 30, or_auto=True)
    assert [seconds.read("wait", typed) for typed in ("Auto", "5", 30)] == ["auto", 5, 30]
    with pytest.raises(InputError, match='wait goes from 3 to 30, or "auto"'):
        seconds.read("wait", "slow")
    with pytest.raises(InputError, match="wait goes from 3 to 30"):
        Number(3, 30).read("wait", "auto")
