from random import Random

import pytest

from wolftable_engine.asks import Cue, Sleep, Wake
from wolftable_engine.bots.choices import choice_of
from wolftable_engine.choice import Choice
from wolftable_engine.deal import Variant
from wolftable_engine.facts import public_facts
from wolftable_engine.game import Game
from wolftable_engine.random_games import random_record
from wolftable_engine.roles import Role


@pytest.mark.parametrize("rules", Variant)
def test_a_seat_works_out_just_the_choices_that_the_game_gives_it(rules):
    verbs = set()
    for seed in range(150):
        deal, rng = random_record(rules, 8, Random(seed)).deal, Random(seed)
        game, public = Game(deal), public_facts(rules, deal.seats + deal.center, deal.options)
        awake, given = (), {}
        while isinstance(ask := game.ask, Cue | Choice):
            if isinstance(ask, Choice):
                given[ask.turn] = ask
                game.play(rng.choice(ask.moves))
                continue
            if isinstance(ask, Wake):
                awake, given = ask.seats, {}
            elif isinstance(ask, Sleep) and awake:
                has_copied = Role.DOPPELGANGER in [deal.seats[seat - 1] for seat in awake]
                copied = game.learned[0].card if has_copied else None
                for turn in ask.call.turns:
                    own = choice_of(public, ask.call, turn, awake, game.living, copied)
                    assert own == given.get(turn.name)
                verbs |= {choice.verb for choice in given.values()}
            game.go_on()
    assert len(verbs) == 5
