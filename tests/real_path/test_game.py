"""It takes over a minute, so it has a file, and so a worker, of its own."""

import json

from click.testing import CliRunner

from wolftable.cli import main
from wolftable.core.clock import SECOND
from wolftable.core.script import race
from wolftable.hardware.events import TABLE_BUTTON
from wolftable.sim.players.actors import Actors
from wolftable.sim.players.acts import Press
from wolftable.sim.players.hands import Hands
from wolftable.storage.record_file import load_record
from wolftable_wiring.build import full

RECORD = """
game = "one-night"
seats = ["werewolf", "robber", "villager"]
center = ["villager", "tanner", "hunter"]
[[rounds]]
night = ["2 robs 1"]
day = ["1 votes 2", "2 votes 1", "3 votes 2"]
"""


def wolftable(*words, **more):
    return CliRunner().invoke(main, words, catch_exceptions=False, **more).stdout


def outcome(record):
    return json.loads(wolftable("replay", "-", "--json", input=record))


async def the_verdict(pi):
    hands = Hands(pi)
    while hands.frame != "end.village":
        await hands.listen()


def test_a_whole_game_is_played_and_then_the_table_button_shuts_the_pi_down(build_pi, tmp_path):
    pi = build_pi(build := full(6))
    (tmp_path / "game.toml").write_text(RECORD)
    actors = Actors(pi, build, load_record(tmp_path / "game.toml"))
    pi.play(race(actors.play(), the_verdict(pi)), patience=300 * SECOND)
    pi.act(Press(TABLE_BUTTON))
    assert pi.exit_status() == 0
    assert outcome(wolftable("history", "1")) == outcome(RECORD)
    assert pi.speaker.has_sounded
    assert pi.commands[0] == "amixer -D hw:CARD=UACDemoV10 scontrols"
    assert (pi.commands[-1], pi.is_dark) == ("systemctl poweroff", True)
