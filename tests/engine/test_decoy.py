from dataclasses import replace
from random import Random

import pytest

from support.random_games import random_record
from wolftable_engine.deal import Variant
from wolftable_engine.decoy import imagine
from wolftable_engine.game import night_calls


@pytest.mark.parametrize("game", Variant)
def test_somebody_living_wakes_to_every_call_whatever_the_real_deal(game):
    for seed in range(40):
        deal = random_record(game, 6, Random(seed)).deal
        other = replace(deal, seats=deal.seats[::-1])
        round, living = (1, range(1, 7)) if game is Variant.ONE_NIGHT else (2, (2, 3, 5))
        for call in night_calls(deal, round, len(living)):
            waking = imagine(call, deal, round, living, Random(seed))
            assert waking.seats
            assert set(waking.seats) <= set(living)
            assert {choice.turn for choice in waking.choices} <= {turn.name for turn in call.turns}
            assert waking == imagine(call, other, round, living, Random(seed))
