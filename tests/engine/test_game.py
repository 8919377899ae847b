"""A game as the table sees it: one ask after another."""

from dataclasses import replace
from random import Random

import pytest

from support.random_games import play_randomly, random_record
from support.records import classic, dealt, one_night, played
from wolftable_engine.asks import Ballot, Dawn, Dusk, Sleep, Talk, Turn, Wake
from wolftable_engine.choice import Choice, Way
from wolftable_engine.deal import Option, Variant
from wolftable_engine.effects import Exchanged, Shown, rearranged, touched
from wolftable_engine.errors import RuleError
from wolftable_engine.game import Game, night_calls
from wolftable_engine.moves import Move, Slip
from wolftable_engine.places import USUAL_CENTER
from wolftable_engine.records import read_record, replay, write_record
from wolftable_engine.roles import Role
from wolftable_engine.secrets import Look, Meeting

C1, C2, C3 = USUAL_CENTER
EVERYBODY = (
    "doppelganger werewolf minion mason mason seer robber troublemaker drunk insomniac "
    "werewolf hunter tanner"
)
NINE = "werewolf werewolf seer healer little-girl cupid magician villager villager"


def step(game):
    if isinstance(game.ask, Choice):
        game.play(game.ask.passing)
    else:
        game.go_on()


def until(game, kind, **fields):
    while not isinstance(game.ask, kind) or replace(game.ask, **fields) != game.ask:
        step(game)
    return game.ask


def outline(calls):
    return [" ".join([call.name, *(turn.name for turn in call.turns)]) for call in calls]


def test_one_night_calls_every_waking_role_in_order():
    assert outline(night_calls(dealt(one_night(EVERYBODY)).deal)) == [
        "doppelganger copy act",
        "doppelganger-minion meet",
        "werewolf meet",
        "minion meet",
        "mason meet",
        "seer look",
        "robber rob",
        "troublemaker swap",
        "drunk take",
        "insomniac check",
        "doppelganger-insomniac check",
    ]


def test_the_doppelganger_has_her_second_turn_even_with_nobody_to_imitate():
    deal = dealt(one_night("doppelganger tanner hunter  villager villager villager")).deal
    assert night_calls(deal)[0].turns[1] == Turn("act")


def test_a_peaceful_night_still_calls_everybody_and_later_nights_drop_cupid():
    deal = dealt(classic(NINE, options="peaceful_first_night")).deal
    first, second = night_calls(deal), night_calls(deal, round=2, living=7)
    assert ", ".join(outline(first)) == (
        "cupid bind, werewolf meet, healer meet, seer wait, magician wait"
    )
    assert ", ".join(outline(second)) == "werewolf kill catch, healer heal, seer ask, magician ask"
    assert [call.name for call in second if call.watched] == ["werewolf"]


def longest_chains(choice):
    first = choice.after(())
    return len(first), max(len(choice.after((place,))) for place in first)


@pytest.mark.parametrize("rules", Variant)
def test_calls_follow_from_the_deck_alone_and_every_choice_fits_its_turn(rules):
    rng = Random(5)
    for players in [4, 5, 7, 10] * 15:
        game = Game(deal := random_record(rules, players, rng).deal)
        cards = sorted(deal.seats + deal.center)
        other_deal = replace(deal, seats=tuple(cards[:players]), center=tuple(cards[players:]))
        planned = list(night_calls(other_deal))
        while not isinstance(ask := game.ask, Dawn):
            if isinstance(ask, Wake):
                call = planned.pop(0)
                assert ask.call == call
            if isinstance(ask, Choice):
                (turn,) = (turn for turn in call.turns if turn.name == ask.turn)
                bounds = (*turn.picks, 0)[:2]
                assert all(n <= most for n, most in zip(longest_chains(ask), bounds, strict=True))
                assert {legal.way for legal in ask.legal} == {ask.way}
                assert turn.looks or ask.way is not Way.LIFT
                assert turn.moves_cards or ask.way is not Way.MOVE_CARDS
                game.play(rng.choice(ask.moves))
            else:
                game.go_on()
        assert not planned


def test_a_dead_seer_is_called_but_nobody_wakes():
    game = played(classic(NINE, "wolves kill 3", "7 accuses 9, 6 seconds, hands 1 2 4 6 7"))
    assert game.ask == Dusk(2)
    seer = next(call for call in night_calls(game.deal, 2, 7) if call.role is Role.SEER)
    assert until(game, Wake, call=seer).seats == ()
    game.go_on()
    assert game.ask == Sleep(seer)


def test_what_a_seat_sees_on_waking_is_learned_before_it_is_asked_to_wake():
    game = dealt(one_night("werewolf seer werewolf  robber tanner hunter"))
    assert until(game, Wake).seats == (1, 3)
    assert game.learned == [Meeting(1, 1, Role.WEREWOLF, (3,)), Meeting(3, 1, Role.WEREWOLF, (1,))]


def test_dawn_names_the_dead_in_seat_order():
    game = dealt(classic(NINE))
    for turn, move in [("bind", "6 binds 3 8"), ("kill", "wolves kill 8")]:
        until(game, Choice, turn=turn)
        game.play(Move.parse(move))
    assert until(game, Dawn) == Dawn(1, (3, 8))
    game.go_on()
    assert game.ask == Talk(None, None, None)


def move_giving(choice, *pairs):
    before = {place: place for place in (*range(1, 11), C1, C2, C3)}
    return choice.giving(before, rearranged(before, [Exchanged(*pair) for pair in pairs]))


def test_the_seers_pointer_offers_seats_then_the_centre_and_a_second_centre_card():
    choice = until(dealt(one_night("robber seer werewolf  villager tanner hunter")), Choice)
    assert choice.after(()) == (1, 3, C1, C2, C3)
    assert choice.after((C2,)) == (C1, C3)
    assert choice.after((3,)) == choice.after((C2, C1)) == ()
    assert str(choice.move((C2,))) == "2 views c2"
    assert choice.move((1, 3)) is choice.move(()) is move_giving(choice, (1, 3)) is None
    assert len(choice.moves) == 5 + 6
    assert choice.shown_by((C2,)) == (C2,)


def test_the_seer_may_stop_at_no_card_or_at_one_and_the_drunk_may_not_pass():
    seer = until(dealt(one_night("robber seer werewolf  villager tanner hunter")), Choice)
    drunk = until(dealt(one_night("tanner drunk werewolf  villager villager hunter")), Choice)
    assert seer.may_stop_at(())
    assert seer.may_stop_at((C2,))
    assert not drunk.may_stop_at(())


def test_whoever_has_seen_a_card_of_half_a_move_must_finish_it():
    seer = until(dealt(one_night("robber seer werewolf  villager tanner hunter")), Choice)
    only_pairs = replace(seer, legal=tuple(each for each in seer.legal if each.move.targets[1:]))
    assert only_pairs.may_stop_at(())
    assert not only_pairs.may_stop_at((C2,))


@pytest.mark.parametrize(
    ("turn", "legal", "move", "illegal"),
    [
        ("rob", (2, 7), "7 robs 2", (2, 3)),
        ("rob", (7, 2), "7 robs 2", (7, C1)),
        ("swap", (3, 1), "8 swaps 1 3", (8, 1)),
        ("take", (C3, 9), "9 takes c3", (C1, C3)),
    ],
)
def test_two_cards_that_changed_over_are_a_move_only_if_the_role_may_make_it(
    turn, legal, move, illegal
):
    choice = until(dealt(one_night(EVERYBODY)), Choice, turn=turn)
    assert move_giving(choice, legal) == Move.parse(move)
    assert set(touched(choice.effects_of(Move.parse(move))[0])) == set(legal)
    assert move_giving(choice, illegal) is move_giving(choice) is None
    assert move_giving(choice, legal, (4, 5)) is None
    assert choice.effects_of(choice.passing) == ()
    assert choice.must == (turn == "take")


def test_a_refused_move_leaves_the_game_as_it_stood():
    game = dealt(one_night(EVERYBODY))
    with pytest.raises(RuleError, match="Nobody has a move"):
        game.play(Move.parse("7 robs 1"))
    choice = until(game, Choice, turn="rob")
    for move in ["7 robs 7", "6 robs 1", "6 passes", "7 views 1"]:
        with pytest.raises(RuleError, match="The robber may rob one other seat"):
            game.play(Move.parse(move))
    with pytest.raises(RuleError, match="waiting for a move"):
        game.go_on()
    with pytest.raises(RuleError, match="at the end of a call"):
        game.slip(1, 2)
    assert game.ask == choice
    play_randomly(game, Random(1))
    assert replay(game.record()).verdict() == game.verdict()


@pytest.mark.parametrize(
    ("change", "rule"),
    [
        ({"center": ()}, "need 13 cards"),
        ({"options": frozenset({Option.SELF_HEAL})}, "not an option of One Night"),
        ({"names": ("Ann",)}, "Give 10 names"),
    ],
)
def test_no_game_begins_from_an_illegal_deal(change, rule):
    with pytest.raises(RuleError, match=rule):
        Game(replace(dealt(one_night(EVERYBODY)).deal, **change))


def test_a_slip_is_written_under_the_latest_call_that_a_record_can_name():
    game = dealt(one_night(EVERYBODY))
    calls = night_calls(game.deal)
    for kind, fields in [(Sleep, {"call": calls[1]}), (Sleep, {"call": calls[10]}), (Ballot, {})]:
        until(game, kind, **fields)
        game.slip(2, C2)
    slips = [move.during for move in game.record().rounds[0].night if isinstance(move, Slip)]
    assert slips == ["doppelganger", "insomniac", "insomniac"]
    assert game.card_at(2) == replay(game.record()).card_at(2) == "hunter"


def test_the_record_is_legal_at_every_step_and_holds_only_the_owed_passes():
    game = dealt(one_night(EVERYBODY))
    while game.ask:
        assert not replay(read_record(write_record(game.record()))).verdict().finished
        if isinstance(game.ask, Ballot):
            game.play(Move.parse(f"{game.ask.waiting[-1]} passes"))
        else:
            step(game)
    assert game.record().rounds[0].night == (Move.parse("9 passes"),)
    assert len(game.record().rounds[0].day) == 10


def test_the_beats_retell_the_night_in_order_and_leave_out_passes():
    cards = "robber seer werewolf  villager tanner hunter"
    game = played(one_night(cards, "1 robs 3, 2 passes, slip 2 c1 during seer"))
    assert [(b.role, b.seats, b.move, b.effects, b.learned) for b in game.beats] == [
        ("werewolf", (3,), None, (), (Meeting(3, 1, Role.WEREWOLF, ()),)),
        ("seer", (), Slip(2, C1, Role.SEER), (Exchanged(2, C1),), ()),
        (
            *("robber", (1,), Move.parse("1 robs 3")),
            *((Exchanged(1, 3), Shown(1, 1)), (Look(1, 1, 1, Role.WEREWOLF),)),
        ),
    ]
    assert [(beat.before[1], beat.after[1], beat.after[2]) for beat in game.beats] == [
        ("robber", "robber", "seer"),
        ("robber", "robber", "villager"),
        ("robber", "werewolf", "villager"),
    ]
    assert game.deeds == game.beats
