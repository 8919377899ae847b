import json

import pytest
from click.testing import CliRunner

from wolftable.cli import main
from wolftable.storage.home import find_home


@pytest.fixture(autouse=True)
def _three_cards(tmp_path, monkeypatch):
    monkeypatch.setenv("WOLFTABLE_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    cards("teach", "Little Girl", "04:A1:B2:C3")
    cards("teach", "werewolf", "0x04112233445566")
    cards("teach", "werewolf", "de ad be ef")


THREE = {"04112233445566": "werewolf", "deadbeef": "werewolf", "04a1b2c3": "little-girl"}


def cards(*words):
    return CliRunner().invoke(main, ["cards", *words], catch_exceptions=False)


def known(*flags):
    listed = json.loads(cards("list", "--json", *flags).stdout)["cards"]
    return {card["uid"]: card["role"] for card in listed}


def test_cards_are_listed_role_by_role():
    assert known() == THREE
    assert cards("list").stdout.split()[::2] == ["werewolf", "werewolf", "little-girl"]


def test_a_tag_can_be_taught_again():
    said = cards("teach", "seer", "DEADBEEF").stdout
    assert said == "Taught deadbeef as seer. It was werewolf.\n"


@pytest.mark.parametrize(("which", "left"), [("DE:AD:BE:EF", 2), ("Werewolf", 1), ("--all", 0)])
def test_forgetting_takes_a_tag_a_role_or_everything(which, left):
    assert cards("forget", which).exit_code == 0
    assert len(known()) == left


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["teach", "sear", "04a1b2c3"], '"seer"'),
        (["teach", "seer", "04a1b2"], "8, 14 or 20 hex digits"),
        (["forget"], "just one of these"),
        (["forget", "seer", "--all"], "just one of these"),
        (["forget", "seer"], "No taught card is seer"),
        (["forget", "werewolv"], '"werewolf"'),
        (["restore", "missing.toml"], "no file"),
        (["restore", "."], "not a file"),
    ],
)
def test_bad_input_is_refused_and_loses_nothing(words, said):
    result = cards(*words)
    assert (result.exit_code, known()) == (2, THREE)
    assert said in result.stderr


def test_a_backup_brings_its_cards_back_and_leaves_newer_ones():
    cards("backup", "box.toml")
    cards("forget", "--all")
    cards("teach", "cupid", "01020304")
    assert cards("restore", "box.toml").stdout == "Restored 3 cards. The table knows 4.\n"
    assert known() == THREE | {"01020304": "cupid"}


def test_a_bad_backup_restores_nothing_and_is_left_as_it_is(tmp_path):
    bad = tmp_path / "bad.toml"
    bad.write_text(text := 'format = 1\n[cards]\ndeadbeef = "seer"\n01020304 = "sea')
    result = cards("restore", "bad.toml")
    assert (result.exit_code, known(), bad.read_text()) == (2, THREE, text)
    assert "line 4" in result.stderr


def test_a_backup_overwrites_only_another_backup_and_never_with_nothing(tmp_path):
    (tmp_path / "notes.txt").write_text("Buy stickers.")
    assert cards("backup", "notes.txt").exit_code == 2
    assert [cards("backup", "box.toml").exit_code for _ in range(2)] == [0, 0]
    cards("forget", "--all")
    assert cards("backup", "box.toml").exit_code == 1
    assert "deadbeef" in (tmp_path / "box.toml").read_text()


def test_emulated_cards_never_mix_with_real_ones():
    cards("teach", "seer", "deadbeef", "--emulated")
    assert (known("--emulated"), known()) == ({"deadbeef": "seer"}, THREE)


def test_while_the_table_runs_its_cards_can_be_read_but_not_changed():
    with find_home().claim():
        assert cards("backup", "box.toml").exit_code == 0
        for words in (["teach", "seer", "deadbeef"], ["forget", "--all"], ["restore", "box.toml"]):
            result = cards(*words)
            assert (result.exit_code, known()) == (1, THREE)
            assert "Another wolftable" in result.stderr


def test_damage_is_told_beside_the_json_and_not_in_it():
    with find_home().cards.open("a") as file:
        file.write("0102")
    result = cards("list", "--json")
    assert len(json.loads(result.stdout)["cards"]) == 3
    assert "set aside" in result.stderr


@pytest.mark.parametrize(("uid", "words"), [("08:A1:B2:C3", "refuse"), ("8804A23B", "cut short")])
def test_a_doubtful_uid_is_taught_and_restored_with_a_warning(uid, words):
    taught = cards("teach", "seer", uid)
    assert (taught.exit_code, len(known())) == (0, 4)
    assert words in taught.stderr
    cards("backup", "box.toml")
    assert cards("restore", "box.toml").stderr == taught.stderr


@pytest.mark.parametrize("uid", ["04a1b2c3", "08a1b2c3d4e5f6", "04a1b288d4e5f6"])
def test_a_sound_uid_gets_no_warning(uid):
    assert cards("teach", "seer", uid).stderr == ""
