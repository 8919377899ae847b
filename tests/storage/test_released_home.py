"""A home folder as format 1 left it: three finished games, and a fourth cut off in its vote."""

import json
import shutil

import pytest
from click.testing import CliRunner

from support import SAMPLES
from wolftable.cli import main
from wolftable.sim.players.cards import UIDS
from wolftable.storage.journal import entries
from wolftable.storage.settings import Pace, SettingsFile
from wolftable.storage.taught_cards import TaughtCards


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("WOLFTABLE_HOME", str(tmp_path / "home"))
    return shutil.copytree(SAMPLES / "home-1", tmp_path / "home")


def test_its_settings_open_whole(home):
    file = SettingsFile(home / "settings.toml")
    settings = file.settings
    assert not file.mistakes
    assert (settings.volume, settings.pace, settings.day_minutes) == (5, Pace.NORMAL, 4)
    assert settings.options == {"lone_wolf"}
    assert settings.names == {1: "Ann", 2: "Bo", 3: "Zoë"}


def test_its_cards_are_still_known(home):
    cards = TaughtCards(home / "cards.toml")
    assert cards.damage is None
    assert len(cards) == (home / "cards.toml").read_text("utf-8").count(' = "')
    assert cards[UIDS["little-girl"].hex()] == "little-girl"


@pytest.mark.parametrize(
    ("number", "winners"), [(1, [2, 3]), (2, [1, 3, 4, 5, 7, 8, 9]), (3, [2, 4])]
)
def test_its_finished_games_keep_their_verdicts(home, number, winners):
    record = CliRunner().invoke(main, ["history", str(number)]).stdout
    verdict = CliRunner().invoke(main, ["replay", "-", "--json"], input=record).stdout
    assert json.loads(verdict)["winners"] == winners


def test_its_interrupted_game_goes_on_with_the_votes_already_cast(home, set_table):
    evening = set_table(
        home, file=SettingsFile(home / "settings.toml"), cards=TaughtCards(home / "cards.toml")
    )
    evening.lay("robber seer werewolf villager troublemaker")
    for place, card in {"c1": "werewolf.2", "c2": "villager.2", "c3": "tanner"}.items():
        evening.do(f"put {place} {card}")
    evening.hear("resume.offer")
    evening.hold(1)
    evening.vote({2: 3, 5: 3})
    evening.hear("end.village")
    assert evening.night == ["2 views c1 c3", "3 robs 1", "slip 4 5 during troublemaker"]
    assert [str(vote) for vote in evening.record.rounds[0].day] == [
        *("1 votes 3", "2 votes 3", "3 votes 1", "4 votes 1", "5 votes 3")
    ]


@pytest.mark.parametrize(
    "text",
    [
        '["WentOn", {}]',
        '["Played", {"move": "3 robs 1"}]',
        '["Looked", {"place": "c1"}]',
        '["Slipped", {"one": 4, "other": "c2"}]',
        '["Doubted", {"places": [1, "c3"]}]',
        '["Talked", {"seconds": 10}]',
        '["Asked", {"lap": 1, "seat": 1}]',
        '["Voted", {"seat": 3, "target": null}]',
        '["Counted", {}]',
        '["Recalled", {}]',
        '["Lapsed", {}]',
        '["Mourned", {}]',
        '["Revealed", {}]',
        '["Leaving", {"seat": 2}]',
        '["Reseated", {"seat": 2, "pod": 7}]',
    ],
)
def test_every_entry_of_format_1_keeps_its_tag_and_fields(text):
    assert entries.entry_text(entries.read_entry(text)) == text
