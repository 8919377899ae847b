"""Nights that need the roles of `support.new_roles`. They are run on a copy that has them."""

import pytest

from support.records import one_night
from support.rehearsing import rehearse
from wolftable.storage.journal.entries import RanOut
from wolftable.storage.settings import InputMode
from wolftable_engine import read_record

CENTER = "villager tanner hunter"


def pedlar_awake(evening):
    evening.deal("pedlar seer werewolf", CENTER)
    evening.hear_out("pedlar.give")
    return evening


def by_dawn(evening):
    evening.hear("night.dawn")
    return evening.night


@pytest.mark.parametrize("seat", ["1", "2", "3"])
def test_a_card_that_must_be_given_goes_where_the_pointer_is_when_time_is_up(set_table, seat):
    evening = pedlar_awake(set_table(moves=InputMode.BUTTONS))
    evening.point(1, "c2")
    evening.wait(0.6)
    while evening.shows["choice"] != seat:
        evening.tap(1)
    assert by_dawn(evening) == [f"1 sells c2 {seat}"]


def test_a_lift_shows_the_card_and_the_screen_asks_for_the_swap_until_it_is_made(evening):
    pedlar_awake(evening).look("c2")
    assert evening.shows["cards"] == ({"label": "Centre 2", "role": "tanner"},)
    assert (evening.shows["text"], evening.shows["choice"]) == (
        "Pedlar. Now you must swap it",
        None,
    )
    evening.swap("c2", 3)
    assert evening.shows["text"] == "Pedlar. Centre 2 went to Seat 3"
    assert by_dawn(evening) == ["1 sells c2 3"]


def test_a_swap_too_quick_to_be_a_look_is_still_the_move(evening):
    pedlar_awake(evening).swap("c2", 1, seconds=0.2)
    assert by_dawn(evening) == ["1 sells c2 1"]


def test_a_look_with_no_swap_is_asked_for_to_the_end_and_no_card_is_moved_for_her(evening):
    pedlar_awake(evening).look("c2")
    evening.hear("night.put-back")
    assert evening.shows["text"] == "Pedlar. Now you must swap it"
    assert by_dawn(evening) == []
    assert RanOut() in evening.table.match.entries


def test_swapping_another_card_than_the_one_seen_keeps_the_look_and_follows_the_cards(evening):
    pedlar_awake(evening).look("c1")
    evening.swap("c2", 3, seconds=1)
    move, *slips = by_dawn(evening)
    assert (move, {slip.split()[0] for slip in slips}) == ("1 sells c1 3", {"slip"})
    cards = evening.verdict["cards"]
    assert (cards["c1"], cards["c2"], cards["3"]) == ("villager", "werewolf", "tanner")
    assert evening.verdict["learned"][-1] == {
        "seat": 1,
        "round": 1,
        "place": "c1",
        "card": "villager",
    }


def test_a_look_that_is_owed_its_swap_outlasts_a_power_cut(evening):
    pedlar_awake(evening).look("c2")
    evening.cut_power_and_carry_on()
    evening.hear_out("pedlar.give")
    assert evening.shows["text"] == "Pedlar. Now you must swap it"
    evening.swap("c2", 2)
    assert by_dawn(evening) == ["1 sells c2 2"]


def test_a_doppelganger_is_asked_in_the_words_of_the_role_that_she_copied(set_table):
    evening = set_table(moves=InputMode.BUTTONS)
    evening.deal("doppelganger pedlar werewolf", CENTER)
    evening.hear_out("doppelganger.copy")
    evening.point(1, 2)
    evening.hear_out("doppelganger.act")
    evening.point(1, "c2")
    assert evening.shows["text"] == "Doppelgänger. Give it to"
    evening.point(1, 2)
    assert evening.shows["text"] == "Doppelgänger. Centre 2 went to Seat 2"


def test_a_lone_wolf_of_another_kind_is_retold_by_his_own_card():
    said, votes = [], "1 votes 2, 2 votes 1, 3 votes 1"
    record = one_night(f"sly-wolf seer robber  {CENTER}", "1 views c2", votes, options="lone_wolf")

    def listen(rehearsal):
        rehearsal.trace.listeners.append(lambda event: said.append(event.get("say", "")))

    rehearse(read_record(record), prepare=listen)
    assert "Seat number one was the sly wolf." in said
    assert any(text.startswith("The sly wolf, seat number one, looked at the sec") for text in said)
