"""How long a call lasts, and how it ends."""

from itertools import pairwise

import pytest

from support.games import WAYS
from wolftable.storage.settings import InputMode, Pace
from wolftable_engine.deal import Variant

VILLAGE = "werewolf werewolf villager villager villager seer"


@pytest.mark.parametrize("pace", Pace)
@pytest.mark.parametrize(("seconds", "warning"), [(6, 3), (12, 5), (20, 10)])
def test_the_time_for_a_role_is_the_same_however_much_is_explained(
    set_table, pace, seconds, warning
):
    evening = set_table(pace=pace, role_seconds=seconds)
    evening.lay("robber villager villager", "villager tanner hunter")
    evening.hold(1)
    if pace is Pace.BEGINNER:
        evening.hear("practice.begin")
        evening.hold(1)
    evening.hear("night.put-back")
    *_, told, warned, over = (each for each in evening.trace if "line" in each)
    assert warned["line"] == {"id": "night.warning", "args": {"seconds": warning}}
    assert warned["t"] - told["t"] - told["seconds"] == pytest.approx(seconds - warning)
    assert round(over["t"] - warned["t"] - warning, 3) in (0, 3)


@pytest.mark.parametrize("way", ["cards", "buttons", "classic"])
def test_every_call_is_warned_of_its_end_whoever_is_awake(way):
    lines = WAYS[way].rehearse(WAYS[way].record(1, players=8)).lines
    marks = [line for line in lines if line.endswith((".wake", ".sleep", ".warning"))]
    closings = [before for before, line in pairwise(marks) if line.endswith(".sleep")]
    assert len(closings) > 3
    assert set(closings) == {"night.warning"}


def test_the_classic_wolves_get_as_long_as_they_need(set_table):
    evening = set_table(game=Variant.CLASSIC)
    evening.deal(VILLAGE)
    evening.hear("night.take-your-time")
    evening.wait(30)
    evening.point(2, 4)
    chosen = evening.now
    assert evening.shows["text"].endswith("You chose Seat 4")
    assert 1 < evening.hear("werewolf.sleep")["t"] - chosen < 5
    evening.hear("morning.died", seats=[4])


def test_but_not_for_ever_and_they_are_warned(set_table):
    evening = set_table(game=Variant.CLASSIC)
    evening.deal(VILLAGE)
    began = evening.hear("night.take-your-time")["t"]
    assert evening.hear("night.warning", seconds=10)["t"] - began == pytest.approx(50)
    evening.hear("morning.nobody")


def test_a_group_that_ran_out_of_time_is_told_of_the_setting_afterwards(set_table):
    evening = set_table(moves=InputMode.BUTTONS)
    evening.deal("troublemaker seer werewolf", "villager tanner hunter")
    evening.hear("troublemaker.swap")
    evening.point(1, 2)
    evening.hear("end.next", patience=900)
    assert evening.lines[-2] == "end.more-time"
