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
    game = verdict(one_night(f"pedlar seer werewolf  {CENTER}", "1 sells c2 3"))
    assert (game["cards"]["3"], game["cards"]["c2"]) == ("tanner", "werewolf")
    assert "looked at the second centre card and saw the tanner, and then swapped" in game["story"]


def test_any_kind_of_wolf_meets_the_pack_and_loses_it_the_game_by_dying(verdict):
    votes = "1 votes 2, 2 votes 1, 3 votes 2"
    game = verdict(one_night(f"sly-wolf lazy-wolf seer  {CENTER}", "", votes))
    assert game["learned"] == [{"seat": 1, "round": 1, "role": "werewolf", "seats": [2]}]
    assert (game["teams"], game["winners"]) == (["village"], [3])


def test_a_seat_may_have_two_looks_in_one_night_written_in_any_order(verdict):
    cards = f"sly-wolf robber seer  {CENTER}"
    game = verdict(one_night(cards, "1 views 3, 1 views c2", options="lone_wolf"))
    assert [secret.get("card") for secret in game["learned"]] == [None, "tanner", "seer"]


@pytest.mark.parametrize("night", ["1 passes, 1 views 3", "1 passes, 1 passes"])
def test_a_lone_wolf_with_a_call_of_his_own_passes_only_on_that(verdict, night):
    cards = f"sly-wolf robber seer  {CENTER}"
    assert "already a move" in verdict(one_night(cards, night, options="lone_wolf"))["refused"]
    game = verdict(one_night(cards, "1 passes, 1 views c2", options="lone_wolf"))
    assert [secret.get("card") for secret in game["learned"]] == [None, "tanner"]
    assert "woke and found no other werewolf" in game["story"]


def test_a_refused_look_of_a_wolf_with_two_calls_gets_the_rules_of_both(verdict):
    refusal = verdict(one_night(f"sly-wolf robber seer  {CENTER}", "1 views c2"))["refused"]
    assert "The sly wolf may view" in refusal
    assert "With the option lone_wolf" in refusal


def test_the_insomniac_may_play_with_any_role_that_moves_other_players_cards(verdict):
    assert "refused" not in verdict(one_night(f"insomniac pedlar seer  {CENTER}", ""))
    assert "or the pedlar." in verdict(one_night(f"insomniac drunk seer  {CENTER}", ""))["refused"]


def test_a_doppelganger_may_act_at_once_and_still_wake_with_the_pack(verdict):
    game = verdict(one_night(f"doppelganger sly-wolf seer  {CENTER}", "1 copies 2, 1 views 3"))
    assert [each.get("card") or each["seats"] for each in game["learned"] if each["seat"] == 1] == [
        *("sly-wolf", "seer", [2])
    ]


def test_a_mark_that_locks_keeps_every_other_role_off_the_card(verdict):
    cards = f"warden robber insomniac  {CENTER}"
    assert "refused" in verdict(one_night(cards, "1 guards 3, 2 robs 3"))
    assert "no move to pass on" in verdict(one_night(cards, "1 guards 2, 2 passes"))["refused"]
    game = verdict(one_night(cards, "1 guards 3, 2 robs 1"))
    assert [secret["seat"] for secret in game["learned"]] == [2]
    assert "laid the shield on seat 3's card" in game["story"]


def test_a_role_may_add_a_card_to_the_centre(verdict):
    def record(center):
        return f"""
            game = "one-night"
            seats = ["grey-wolf", "seer", "robber"]
            center = {center.split()}
            rounds = [{{night = ["1 bites 3", "2 views c1 c4"]}}]
        """

    assert "4 in the centre" in verdict(record(CENTER))["refused"]
    game = verdict(record(f"{CENTER} werewolf"))
    assert (game["cards"]["3"], game["learned"][-1]["card"]) == ("werewolf", "robber")
