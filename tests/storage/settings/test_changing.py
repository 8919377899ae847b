import random
import tomllib
from dataclasses import replace

import pytest

from wolftable.core.errors import InputError, TableError
from wolftable.storage.settings import InputMode, Pace, Settings, SettingsFile
from wolftable_engine.deal import Option, Variant
from wolftable_wiring.build import full, starter


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.toml"


def after_change(path, before, **fields):
    path.write_bytes(before)
    SettingsFile(path).change(**fields)
    return path.read_bytes()


def test_the_first_change_writes_the_whole_commented_file(tmp_path):
    plain, changed = tmp_path / "plain.toml", tmp_path / "new" / "folder" / "changed.toml"
    SettingsFile(plain).create()
    SettingsFile(changed).change(volume=2)
    assert changed.read_text() == plain.read_text().replace("volume = 7", "volume = 2")


def test_creating_leaves_an_existing_file_alone(path):
    path.write_text("volume = 2")
    SettingsFile(path).create()
    assert path.read_text() == "volume = 2"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_change_keeps_comments_spelling_mistakes_and_the_way_it_was_saved(path, encoding, ending):
    text = "# Zoë's\n\n  Day-Minutes=4   # short\npace = \u201cBRISK\u201d\nvolum = 3\n[wirng]\n"
    before = text.replace("\n", ending)
    expected = before.replace("=4", "=9").replace("= 3", f'= 3{ending}game = "classic"')
    changed = after_change(path, before.encode(encoding), day_minutes=9, game=Variant.CLASSIC)
    assert changed == expected.encode(encoding)


def test_a_change_mends_the_wrong_value_of_its_own_key(path):
    assert after_change(path, b"volume = 99 # loud\n", volume=7) == b"volume = 7 # loud\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (b"volume = 2", b"volume = 2\n\n[options]\nself_heal = true\n"),
        (b"[options]\n[names]\n", b"[options]\nself_heal = true\n[names]\n"),
        (b"options.lone_wolf = false\n", b"options.lone_wolf = false\noptions.self_heal = true\n"),
        (b"options = {Self-Heal = false} # x\n", b"options = { Self-Heal = true } # x\n"),
    ],
)
def test_a_key_joins_its_section_however_that_was_written(path, before, after):
    assert after_change(path, before, options=frozenset({Option.SELF_HEAL})) == after


def test_an_edit_made_while_the_table_runs_survives_the_menu(path):
    file = SettingsFile(path)
    path.write_text("day_minutes = 9\n[options]\nlone_wolf = true\n")
    file.change(options=frozenset({Option.SELF_HEAL}))
    both = frozenset({Option.LONE_WOLF, Option.SELF_HEAL})
    assert SettingsFile(path).settings == Settings(day_minutes=9, options=both)


@pytest.mark.parametrize(
    "text", ['game = "classic\n', "format = 2\n", 'format = "1.1"', "#" * 70_000]
)
def test_a_file_that_is_not_understood_is_never_overwritten(path, text):
    path.write_text(text)
    file = SettingsFile(path)
    with pytest.raises(TableError, match="not saved"):
        file.change(volume=2)
    assert file.settings.volume == 2
    assert path.read_text() == text


def test_a_change_that_cannot_be_saved_still_holds_for_the_evening(path):
    path.write_text("A file where the folder should be.")
    file = SettingsFile(path / "settings.toml")
    with pytest.raises(TableError, match="Cannot save"):
        file.change(pace=Pace.BRISK)
    assert file.settings.pace is Pace.BRISK


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"volume": 99}, "volume goes from 1 to 10. Try 10."),
        ({"volume": None}, "volume goes from 1 to 10."),
        ({"day_minutes": 3, "pace": "brsk"}, 'No pace "brsk". Try "brisk".'),
        ({"volum": 3}, 'No key "volum". Try volume.'),
        ({"speaker": None}, "Put the speaker in quotes."),
        ({"options": {"lone_wulf"}}, 'No key "lone_wulf". Try lone_wolf.'),
        ({"names": {17: "Di"}}, 'No pod "17"'),
        ({"names": {1: "x" * 25}}, "up to 24 characters"),
        ({"build": starter(9)}, "cannot have 9 seats"),
        ({"build": replace(full(), spi_hz=10)}, "spi_hz goes from 50000"),
        ({"build": full().with_wires_swapped("sck", "reader_on")}, "sck cannot move"),
    ],
)
def test_a_change_that_a_file_could_not_hold_is_refused_and_changes_nothing(path, fields, cause):
    path.write_text("volume = 2")
    file = SettingsFile(path)
    with pytest.raises(InputError, match=cause):
        file.change(**fields)
    assert (file.settings, path.read_text()) == (Settings(volume=2), "volume = 2")


def test_a_change_in_plain_words_is_read_as_the_file_would_read_it():
    file = SettingsFile(None, Settings(pace=Pace.BRISK))
    file.change(game="Classic", pace="auto", volume="3", speaker="auto")
    assert file.settings == Settings(game=Variant.CLASSIC, volume=3, speaker="auto")
    assert file.settings.game is Variant.CLASSIC


def test_with_no_path_the_settings_live_in_memory():
    file = SettingsFile(None, Settings(volume=2))
    file.create()
    file.change(moves=InputMode.BUTTONS)
    assert (file.settings, file.mistakes) == (Settings(volume=2, moves=InputMode.BUTTONS), ())


def test_any_run_of_changes_reads_back_and_stays_plain_toml(path):
    rng = random.Random(7)
    swapped = full(13).with_wires_swapped("reader_s0", "button_s0")
    choices = {
        "game": list(Variant),
        "pace": [None, *Pace],
        "volume": range(1, 11),
        "speaker": ["", 'USB "2" \\ #1'],
        "options": [frozenset(), frozenset(Option), frozenset({Option.LONE_WOLF})],
        "names": [{}, {1: "Łukasz", 16: "A = b # 'c'"}, {1: "\u201cBo\u201d"}],
        "build": [full(), starter(), starter(5), swapped, replace(full(), display="sh1106")],
    }
    file = SettingsFile(path)
    for _ in range(20):
        file.change(**{name: rng.choice(choices[name]) for name in rng.sample([*choices], 3)})
        again = SettingsFile(path)
        assert (again.settings, again.mistakes) == (file.settings, ())
        assert tomllib.loads(path.read_text(encoding="utf-8"))["volume"] == file.settings.volume
