"""Roles that the box does not have, written into a copy of the engine as the manual says."""

import json
import os
import subprocess
import sys

import pytest

from support.new_roles import add_rules
from support.records import one_night

REPLAY = """
import json, sys
from wolftable_engine import RuleError, read_record, replay, tell
try:
    game = replay(read_record(sys.stdin.read()))
    print(json.dumps(game.verdict().as_json() | {"story": tell(game)}))
except RuleError as error:
    print(json.dumps({"refused": str(error)}))
"""
CENTER = "villager tanner hunter"


@pytest.fixture(scope="module")
def verdict(tmp_path_factory):
    folder = tmp_path_factory.mktemp("engine")
    add_rules(folder)

    def verdict(record):
        env = {**os.environ, "PYTHONPATH": str(folder)}
        command = [sys.executable, "-c", REPLAY]
        return json.loads(subprocess.check_output(command, input=record, env=env, text=True))

    return verdict


def test_a_move_with_a_new_verb_is_carried_out_and_told_by_its_effects(verdict):
    game = verdict(one_night(f"witch seer werewolf  {CENTER}", "1 gives c2 3"))
    assert (game["cards"]["3"], game["cards"]["c2"]) == ("tanner", "werewolf")
    assert "looked at the second centre card and saw the tanner, and then swapped" in game["story"]


def test_any_kind_of_wolf_meets_the_pack_and_loses_it_the_game_by_dying(verdict):
    votes = "1 votes 2, 2 votes 1, 3 votes 2"
    game = verdict(one_night(f"mystic-wolf dream-wolf seer  {CENTER}", "", votes))
    assert game["learned"] == [{"seat": 1, "round": 1, "role": "werewolf", "seats": [2]}]
    assert (game["teams"], game["winners"]) == (["village"], [3])


def test_a_seat_may_have_two_looks_in_one_night_written_in_any_order(verdict):
    cards = f"mystic-wolf robber seer  {CENTER}"
    game = verdict(one_night(cards, "1 views 3, 1 views c2", options="lone_wolf"))
    assert [secret.get("card") for secret in game["learned"]] == [None, "tanner", "seer"]


def test_a_doppelganger_may_act_at_once_and_still_wake_with_the_pack(verdict):
    game = verdict(one_night(f"doppelganger mystic-wolf seer  {CENTER}", "1 copies 2, 1 views 3"))
    assert [each.get("card") or each["seats"] for each in game["learned"] if each["seat"] == 1] == [
        *("mystic-wolf", "seer", [2])
    ]


def test_a_mark_that_locks_keeps_every_other_role_off_the_card(verdict):
    cards = f"sentinel robber insomniac  {CENTER}"
    assert "refused" in verdict(one_night(cards, "1 shields 3, 2 robs 3"))
    assert "no move to pass on" in verdict(one_night(cards, "1 shields 2, 2 passes"))["refused"]
    game = verdict(one_night(cards, "1 shields 3, 2 robs 1"))
    assert [secret["seat"] for secret in game["learned"]] == [2]
    assert "laid the shield on seat 3's card" in game["story"]


def test_a_role_may_add_a_card_to_the_centre(verdict):
    def record(center):
        return f"""
            game = "one-night"
            seats = ["alpha-wolf", "seer", "robber"]
            center = {center.split()}
            rounds = [{{night = ["1 turns 3", "2 views c1 c4"]}}]
        """

    assert "4 in the centre" in verdict(record(CENTER))["refused"]
    game = verdict(record(f"{CENTER} werewolf"))
    assert (game["cards"]["3"], game["learned"][-1]["card"]) == ("werewolf", "robber")
