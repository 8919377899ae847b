"""A person who talks aloud is silent to a bot, and no more suspect for it."""

from random import Random

from wolftable_engine.bots.minds import make_mind
from wolftable_engine.bots.remarks import Remark, RemarkKind
from wolftable_engine.facts import public_facts
from wolftable_engine.values import Role, Variant

DECK = "werewolf werewolf villager villager villager hunter mason mason"
ONE_NIGHT = public_facts(Variant.ONE_NIGHT, map(Role, DECK.split()))
CLASSIC = public_facts(Variant.CLASSIC, [Role.WEREWOLF, *[Role.VILLAGER] * 4])


def votes(public, excused, remarks=(), seeds=10):
    """Those of a villager in seat 5, over a few seeds."""
    minds = [make_mind(5, Role.VILLAGER, public, Random(seed)) for seed in range(seeds)]
    for mind in minds:
        for seat in excused:
            mind.excuse(seat)
        for remark in remarks:
            mind.hear(remark)
    return [mind.vote() for mind in minds]


def claim(seat, card):
    return Remark(seat, RemarkKind.CLAIM, (), Role(card))


def test_of_two_silent_seats_the_one_that_could_have_spoken_up_gets_the_vote():
    claims = claim(3, "villager"), claim(4, "hunter")
    assert {*votes(ONE_NIGHT, [], claims)} == {1, 2}
    assert {*votes(ONE_NIGHT, [1], claims)} == {2}


def test_in_classic_an_unheard_seat_gets_some_benefit_of_the_doubt():
    assert 0 < votes(CLASSIC, [1], seeds=100).count(1) < votes(CLASSIC, [], seeds=100).count(1)


def test_once_an_excused_seat_tells_its_story_it_is_judged_as_any_other():
    claims = claim(1, "mason"), claim(2, "villager"), claim(3, "villager"), claim(4, "hunter")
    assert votes(ONE_NIGHT, [1], claims) == votes(ONE_NIGHT, [], claims)
