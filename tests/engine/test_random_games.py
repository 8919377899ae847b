from itertools import pairwise
from random import Random

import pytest

from support.random_games import random_deck, random_record
from wolftable_engine.deal import Option, Variant
from wolftable_engine.decks import box
from wolftable_engine.errors import RuleError
from wolftable_engine.moves import Move, Slip, Verb
from wolftable_engine.records import replay
from wolftable_engine.roles import Role
from wolftable_engine.verdict import Cause


@pytest.fixture(scope="module")
def games():
    rng = Random(7)
    records = [random_record(Variant.ONE_NIGHT, n, rng, slips=True) for n in [*range(3, 11)] * 25]
    records += [random_record(Variant.CLASSIC, n, rng) for n in [*range(4, 17)] * 5]
    return [replay(record) for record in records]


def test_random_games_end_and_reach_every_role_option_move_and_death(games):
    moves = [move for game in games for r in game.record().rounds for move in r.night + r.day]
    assert all(game.verdict().finished for game in games)
    assert {role for game in games for role in game.deal.seats} == set(Role)
    assert {option for game in games for option in game.deal.options} == set(Option)
    assert {move.verb for move in moves if isinstance(move, Move)} == set(Verb)
    assert {type(move) for move in moves} == {Move, Slip}
    assert {death.cause for game in games for death in game.deaths} == set(Cause)


def test_random_doppelgangers_copy_every_role():
    rng, roles = Random(7), len(box(Variant.ONE_NIGHT))
    games = (replay(random_record(Variant.ONE_NIGHT, 10, rng)) for _ in range(2 * roles**2))
    beats = [beat for game in games for beat in game.beats if isinstance(beat.move, Move)]
    copied = {beat.learned[0].card for beat in beats if beat.move.verb is Verb.COPIES}
    assert copied == set(box(Variant.ONE_NIGHT)) - {Role.DOPPELGANGER}


def test_random_trials_lapse_fail_and_are_left(games):
    days = [round_.day for game in games for round_ in game.record().rounds]
    steps = {(one.verb, other.verb) for day in days for one, other in pairwise(day)}
    assert steps >= {("accuses", "accuses"), ("hands", "accuses"), ("seconds", "leaves")}


def test_the_drunk_can_be_kept_from_idling():
    def night_passes(idle_drunk):
        rng = Random(2)
        records = (
            random_record(Variant.ONE_NIGHT, 9, rng, idle_drunk=idle_drunk) for _ in range(99)
        )
        return [move for r in records for move in r.rounds[0].night if move.verb is Verb.PASSES]

    assert night_passes(idle_drunk=True)
    assert not night_passes(idle_drunk=False)


def test_there_is_no_random_deck_for_a_head_count_that_the_game_lacks():
    with pytest.raises(RuleError, match="3 to 10 players"):
        random_deck(Variant.ONE_NIGHT, 11, Random(1))
