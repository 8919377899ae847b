"""Stories that need the roles of `support.new_roles`. They are run on a copy that has them."""

from contextlib import closing
from random import Random

import pytest

from support.bots_at_table import BotsAtTable
from support.random_games import random_deck
from wolftable.sim.simulator.plan import GamePlan
from wolftable.storage.settings import InputMode
from wolftable_engine.bots.lies import lies
from wolftable_engine.bots.referee import Referee, shuffled
from wolftable_engine.bots.remarks import Remark
from wolftable_engine.bots.stories import TELLING
from wolftable_engine.deal import Deal, Variant
from wolftable_engine.facts import public_facts
from wolftable_engine.roles import Role

ONE_NIGHT = Variant.ONE_NIGHT


def deal_of(seats, names=()):
    center = (Role.VILLAGER, Role.TANNER, Role.HUNTER)
    return Deal(ONE_NIGHT, tuple(map(Role, seats.split())), center, names=names)


def begin(visitor, monkeypatch, seats, moves):
    deal = deal_of(seats, names=("Ann", "Bo", "Cy"))
    monkeypatch.setattr(GamePlan, "deal", lambda *_: deal)
    visitor.begin(deck=[*deal.deck], moves=moves, pace="brisk")
    return visitor.until(lambda view: view["clock"] == "waiting")


def tell_all_and_finish(visitor):
    while truths := visitor.until(lambda view: view["palette"])["palette"]["truths"]:
        visitor.tell(truths[0])
    visitor.choose("vote-now")
    visitor.point("2")
    return visitor.until(lambda view: view["hindsight"])["hindsight"]


@pytest.mark.parametrize("moves", ["cards", "buttons"])
def test_the_pedlar_sees_her_first_pick_and_must_then_give_it_away(visitor, monkeypatch, moves):
    hint = begin(visitor, monkeypatch, "pedlar villager lazy-wolf", moves)["hint"]
    assert hint["text"].startswith("You may see a centre card")
    assert (hint["targets"], visitor.actions) == (["c1", "c2", "c3"], ["nobody"])
    visitor.point("c2")
    view = visitor.until(lambda view: view["clock"] == "waiting")
    assert view["cards"]["c2"]["face"] == "tanner"
    assert (view["hint"]["text"], visitor.actions) == ("Now pick a player.", [])
    visitor.point("3")
    view = visitor.until(lambda view: view["you"]["notes"])
    saw = "saw that the second centre card was the tanner"
    swapped = "swapped the second centre card with Cy's card"
    assert view["you"]["notes"] == [f"You {saw}.", f"You {swapped}."]
    assert not view["cards"]["c2"]["face"]
    summary = tell_all_and_finish(visitor)
    assert summary["replay"][-1]["text"] == f"Ann, the pedlar, {saw} and {swapped}."
    assert [said["seat"] for said in visitor.view["talk"]].count(1) == 2
    assert summary["players"][0]["lies"] == []


def test_the_warden_lays_a_mark_with_the_pointer_though_there_are_cards(visitor, monkeypatch):
    begin(visitor, monkeypatch, "warden robber werewolf", "cards")
    visitor.point("3")
    notes = visitor.until(lambda view: view["you"]["notes"])["you"]["notes"]
    assert notes == ["You laid the shield on Cy's card."]
    steps = [step["text"] for step in tell_all_and_finish(visitor)["replay"]]
    assert steps[0] == "Ann, the warden, laid the shield on Cy's card."
    assert steps[-1].startswith("Bo, the robber, robbed Ann")


@pytest.mark.parametrize("moves", InputMode)
def test_bots_make_every_new_move_at_the_table(tmp_path, moves):
    deal = deal_of("warden sly-wolf pedlar lazy-wolf seer")
    with closing(BotsAtTable(tmp_path / "games.sqlite", deal, moves=moves)) as table:
        game = table.finish()
        assert table.secrets() == set(game.learned)
    assert [move.by for move in game.record().rounds[0].night] == [1, 2, 5, 3]


def test_bots_finish_any_deck_and_say_only_what_a_person_could():
    rng = Random(0)
    all_shady = "werewolf werewolf sly-wolf lazy-wolf minion tanner"
    decks = [random_deck(ONE_NIGHT, 3 + index % 4, rng) for index in range(150)]
    for deck in [[*map(Role, all_shady.split())], *decks]:
        public = public_facts(ONE_NIGHT, deck)
        referee = Referee(shuffled(public, rng), rng)
        assert referee.play().verdict().finished
        for said in referee.remarks:
            assert Remark.from_json(said.as_json(), public, said.by, public.seats) == said


def test_a_seer_votes_for_any_wolf_that_she_saw_and_he_hides_his_card():
    deal, seen = deal_of("seer sly-wolf villager"), 0
    for seed in range(30):
        referee = Referee(deal, Random(seed))
        game = referee.play()
        assert {lie.by for lie in lies(game, referee.remarks) if lie.kind in TELLING} == {2}
        moves = [*map(str, (*game.record().rounds[0].night, *game.record().rounds[0].day))]
        if "1 views 2" in moves:
            seen += 1
            assert "1 votes 2" in moves
    assert seen
