from itertools import combinations
from math import prod
from random import Random

import pytest

from wolftable_engine.bots.minds import make_mind, packs
from wolftable_engine.bots.remarks import Remark, RemarkKind
from wolftable_engine.deal import Variant
from wolftable_engine.facts import public_facts
from wolftable_engine.moves import Move, Verb
from wolftable_engine.roles import Role
from wolftable_engine.secrets import Answer, Meeting

NINE = "werewolf werewolf seer healer little-girl villager villager villager villager"
SEEDS = range(20)
OTHERS = [(seat,) for seat in range(2, 9)]


def bot(card, seed=0, deck=NINE):
    public = public_facts(Variant.CLASSIC, map(Role, deck.split()))
    mind = make_mind(1, Role(card), public, Random(seed))
    if card == "werewolf":
        mind.see(Meeting(1, 1, Role.WEREWOLF, (2,)))
    mind.dawn([9])
    return mind


def answers(mind, by, seat, answer):
    mind.hear(Remark(by, RemarkKind.ANSWER, (seat,), Role.WEREWOLF, answer))


def talk(mind):
    return [remark for _ in range(8) if (remark := mind.speak())]


def witness(mind, moves):
    for move in moves.split(","):
        mind.witness(Move.parse(move))


def claims_seer(remarks):
    return any(remark.role is Role.SEER for remark in remarks)


def test_the_sum_over_packs_is_that_of_listing_them_all():
    odds = {1: 0.5, 2: 3.0, 3: 1.0, 4: 0.01, 5: 40.0}
    weights = {pack: prod(odds[seat] for seat in pack) for pack in combinations(odds, 3)}
    total, shares = packs._packs(odds, 3)
    assert total == pytest.approx(sum(weights.values()))
    assert shares == pytest.approx({s: sum(w for p, w in weights.items() if s in p) for s in odds})


def test_the_seer_stays_hidden_until_she_has_found_a_wolf():
    seer = bot("seer")
    seer.see(Answer(1, 1, 2, Role.WEREWOLF, False))
    assert not claims_seer(talk(seer))
    assert seer.choose(Verb.VIEWS, OTHERS) != (2,)
    seer.see(Answer(1, 2, 5, Role.WEREWOLF, True))
    seer.dawn([])
    assert talk(seer)[:2] == [
        Remark(1, RemarkKind.CLAIM, (), Role.SEER),
        Remark(1, RemarkKind.ANSWER, (5,), Role.WEREWOLF, True),
    ]


def test_the_seer_on_trial_says_who_she_is():
    seer = bot("seer")
    witness(seer, "2 accuses 1, 3 seconds")
    assert seer.defend() == Remark(1, RemarkKind.CLAIM, (), Role.SEER)


@pytest.mark.parametrize("named", [2, 5, 8])
def test_a_person_who_speaks_as_the_seer_moves_hands(named):
    villager = bot("villager")
    answers(villager, 3, named, True)
    witness(villager, "4 accuses 6")
    assert not villager.seconds(6)
    assert villager.accuse() == named
    witness(villager, f"3 accuses {named}, 4 seconds")
    assert villager.raises_hand(named)


@pytest.mark.parametrize("named", [2, 5, 8])
def test_a_persons_accusation_gives_an_undecided_village_its_suspect(named):
    villager = bot("villager")
    villager.hear(Remark(3, RemarkKind.ACCUSE, (named,)))
    assert villager.vote() == named


def test_when_one_of_two_seers_is_killed_at_night_the_other_is_the_wolf():
    villager = bot("villager")
    answers(villager, 3, 5, False)
    answers(villager, 4, 6, False)
    villager.dawn([3])
    assert villager.vote() == 4


def test_a_wolf_named_by_the_seer_sometimes_claims_to_be_her():
    wolves = [bot("werewolf", seed) for seed in SEEDS]
    for wolf in wolves:
        answers(wolf, 3, 1, True)
    bold = [said for said in map(talk, wolves) if claims_seer(said)]
    assert 0 < len(bold) < len(wolves)
    assert all(Remark(1, RemarkKind.ANSWER, (3,), Role.WEREWOLF, True) in said for said in bold)


@pytest.mark.parametrize("seed", range(5))
def test_the_wolves_kill_an_unguarded_seer_and_the_healer_guards_her(seed):
    wolf = bot("werewolf", seed, NINE.replace("healer", "villager"))
    healer = bot("healer", seed)
    for mind in (wolf, healer):
        answers(mind, 3, 5, False)
    assert wolf.choose(Verb.KILL, OTHERS) == healer.choose(Verb.HEAL, OTHERS) == (3,)


@pytest.mark.parametrize("seed", range(5))
def test_whoever_alone_spared_a_wolf_is_suspected_next(seed):
    villager = bot("villager", seed)
    answers(villager, 3, 2, True)
    witness(villager, "3 accuses 2, 4 seconds, hands 1 3 4 5 7 8")
    villager.bury([2])
    villager.dawn([])
    assert villager.vote() == 6


def test_one_seat_cannot_wear_the_village_down():
    villager = bot("villager")
    answers(villager, 3, 2, True)
    witness(villager, ",".join(["2 accuses 3"] * 10))
    assert not villager.seconds(3)


def test_the_little_girl_tells_whom_she_saw_and_peeks_no_more():
    girl = bot("little-girl")
    assert any(girl.peeks() for _ in SEEDS)
    girl.glimpse(4)
    assert Remark(1, RemarkKind.GLIMPSE, (4,)) in talk(girl)
    assert not any(girl.peeks() for _ in SEEDS)


def test_the_wolves_catch_only_one_whom_they_saw_peeking():
    wolf = bot("werewolf")
    assert wolf.choose(Verb.CATCH, OTHERS) == ()
    wolf.glimpse(5)
    assert wolf.choose(Verb.CATCH, OTHERS) == (5,)


@pytest.mark.parametrize("kind", ["glimpse", "meeting"])
def test_the_little_girl_is_believed_in_either_sentence_but_not_by_one_whom_she_wrongs(kind):
    def vote_after_naming(seat):
        villager = bot("villager")
        role = Role.WEREWOLF if kind == "meeting" else None
        villager.hear(Remark(3, RemarkKind(kind), (seat,), role))
        return villager.vote()

    assert [*map(vote_after_naming, (5, 7, 1))] == [5, 7, 3]


@pytest.mark.parametrize("card", ["villager", "werewolf", "seer"])
def test_nobody_seconds_the_accusation_of_one_who_has_gone_home(card):
    mind = bot(card)
    witness(mind, "3 accuses 4")
    mind.bury([4])
    assert not mind.seconds(4)
    assert not mind.raises_hand(4)
