from collections import Counter
from random import Random

import pytest

from wolftable_engine.bots.minds import make_mind
from wolftable_engine.bots.remarks import Remark, RemarkKind
from wolftable_engine.deal import Variant
from wolftable_engine.facts import public_facts
from wolftable_engine.moves import Move, Verb
from wolftable_engine.places import Center
from wolftable_engine.roles import Role
from wolftable_engine.secrets import Look, Meeting

STARTER = "werewolf werewolf seer robber troublemaker villager villager villager"
SHADY = "werewolf werewolf minion tanner seer robber troublemaker villager"
COPYCAT = "doppelganger werewolf werewolf seer robber troublemaker insomniac villager"
SEEDS = range(12)


def bot(seat, card, seed=0, deck=STARTER):
    public = public_facts(Variant.ONE_NIGHT, map(Role, deck.split()))
    return make_mind(seat, Role(card), public, Random(seed))


def say(mind, by, kind, **slots):
    mind.hear(Remark.from_json({"kind": kind, **slots}, mind.public, by, mind.public.seats))


def villagers(mind, *seats):
    for seat in seats:
        say(mind, seat, "claim", role="villager")


def talk(mind):
    return [remark for _ in range(12) if (remark := mind.speak())]


def of_kind(kind, remarks):
    return [remark for remark in remarks if remark.kind is kind]


def wolf(seed, partners=(), deck=STARTER):
    mind = bot(1, "werewolf", seed, deck)
    mind.see(Meeting(1, 1, Role.WEREWOLF, partners))
    return mind


@pytest.mark.parametrize("seed", SEEDS)
def test_the_seer_tells_what_she_saw_and_follows_the_wolf_through_a_swap(seed):
    seer = bot(1, "seer", seed)
    seer.see(Look(1, 1, 2, Role.WEREWOLF))
    villagers(seer, 2, 3, 4)
    say(seer, 5, "claim", role="villager")
    assert Remark(1, RemarkKind.LOOK, (2,), Role.WEREWOLF) in talk(seer)
    assert seer.vote() == 2

    seer = bot(1, "seer", seed)
    seer.see(Look(1, 1, 2, Role.WEREWOLF))
    villagers(seer, 2, 3, 4)
    say(seer, 5, "swap", seat=2, other=4)
    assert seer.vote() == 4


@pytest.mark.parametrize("seed", SEEDS)
def test_a_villager_votes_for_one_of_two_who_claim_the_only_robber(seed):
    villager = bot(1, "villager", seed)
    villagers(villager, 2)
    say(villager, 3, "look", place=2, role="villager")
    say(villager, 4, "robbery", seat=2, role="villager")
    say(villager, 5, "robbery", seat=3, role="seer")
    assert villager.vote() in (4, 5)


@pytest.mark.parametrize("named", [2, 3, 4])
def test_a_persons_report_turns_the_vote(named):
    villager = bot(1, "villager")
    villagers(villager, 2, 3, 4)
    say(villager, 5, "look", place=named, role="werewolf")
    assert villager.vote() == named


@pytest.mark.parametrize("named", [2, 3, 4])
def test_a_persons_accusation_and_vouching_tip_an_even_case(named):
    def vote_after(kind):
        villager = bot(1, "villager")
        villagers(villager, 2, 3, 4)
        say(villager, 5, "look", place=1, role="villager")
        say(villager, 5, kind, seat=named)
        return villager.vote()

    assert vote_after("accuse") == named != vote_after("vouch")


def test_saying_it_twenty_times_counts_once():
    seer = bot(1, "seer")
    seer.see(Look(1, 1, 2, Role.WEREWOLF))
    villagers(seer, 2, 3, 4)
    say(seer, 5, "robbery", seat=1, role="seer")
    for _ in range(20):
        say(seer, 5, "accuse", seat=3)
    assert seer.vote() == 2


def test_who_speaks_late_is_not_suspected_for_it():
    def votes(order):
        minds = [bot(1, "villager", seed) for seed in SEEDS]
        for mind in minds:
            villagers(mind, *order)
        return [mind.vote() for mind in minds]

    assert votes([2, 3, 4, 5]) == votes([5, 4, 3, 2])


def test_a_seer_who_saw_both_wolves_in_the_centre_calls_a_truce():
    seer = bot(5, "seer")
    seer.see(Look(5, 1, Center.C1, Role.WEREWOLF))
    seer.see(Look(5, 1, Center.C3, Role.WEREWOLF))
    assert of_kind(RemarkKind.TRUCE, talk(seer))
    assert seer.vote() == 1


@pytest.mark.parametrize("seed", SEEDS)
def test_a_wolf_keeps_to_one_story_and_spares_his_partner(seed):
    mind = wolf(seed, partners=(2,))
    villagers(mind, 2, 3, 4, 5)
    said = talk(mind)
    say(mind, 3, "question", seat=1)
    said += talk(mind)
    [claimed] = {
        remark.role for remark in said if remark.kind in (RemarkKind.CLAIM, RemarkKind.RECANT)
    }
    assert claimed in (Role.SEER, Role.ROBBER, Role.TROUBLEMAKER)  # The villagers are all taken.
    assert mind.vote() != 2


def test_wolves_have_no_fixed_lie():
    claims = Counter(of_kind(RemarkKind.CLAIM, talk(wolf(seed)))[0].role for seed in range(60))
    assert set(claims) == {Role.VILLAGER, Role.SEER, Role.ROBBER, Role.TROUBLEMAKER}


@pytest.mark.parametrize("seed", SEEDS)
def test_a_wolf_who_was_swapped_owns_up_and_votes_for_his_old_card(seed):
    mind = wolf(seed)
    villagers(mind, 2, 3, 4)
    say(mind, 5, "swap", seat=1, other=3)
    assert of_kind(RemarkKind.RECANT, talk(mind)) == [
        Remark(1, RemarkKind.RECANT, (), Role.WEREWOLF)
    ]
    assert mind.vote() == 3


@pytest.mark.parametrize("seed", SEEDS)
def test_a_robber_who_took_a_werewolf_keeps_quiet_about_it(seed):
    robber = bot(1, "robber", seed)
    robber.witness(Move.parse("1 robs 2"))
    robber.see(Look(1, 1, 1, Role.WEREWOLF))
    villagers(robber, 2, 3, 4, 5)
    assert Remark(1, RemarkKind.ROBBERY, (2,), Role.WEREWOLF) not in talk(robber)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_minion_never_turns_on_a_wolf(seed):
    minion = bot(1, "minion", seed, SHADY)
    minion.see(Meeting(1, 1, Role.WEREWOLF, (2, 3)))
    villagers(minion, 2, 3, 4)
    say(minion, 5, "look", place=2, role="werewolf")
    assert all(remark.seat in (4, 5) for remark in of_kind(RemarkKind.ACCUSE, talk(minion)))
    assert minion.vote() in (4, 5)


def test_the_tanner_picks_a_quarrel_where_a_wolf_avoids_one():
    def quarrels(mind):
        say(mind, 2, "claim", role="seer")
        say(mind, 3, "claim", role="robber")
        return of_kind(RemarkKind.CLAIM, talk(mind))[0].role in (Role.SEER, Role.ROBBER)

    assert sum(quarrels(bot(1, "tanner", seed, SHADY)) for seed in range(20)) >= 14
    assert sum(quarrels(wolf(seed, deck=SHADY)) for seed in range(20)) <= 3


@pytest.mark.parametrize(
    ("copied", "verb", "legal"),
    [("troublemaker", Verb.SWAPS, [(2, 3), (3, 2)]), ("robber", Verb.ROBS, [(3,)])],
)
def test_the_doppelganger_acts_as_what_she_copied_and_only_as_is_legal(copied, verb, legal):
    mind = bot(1, "doppelganger", deck=COPYCAT)
    mind.witness(Move.parse("1 copies 2"))
    mind.see(Look(1, 1, 2, Role(copied)))
    assert {mind.choose(verb, legal) for _ in range(20)} == set(legal)
    assert Remark(1, RemarkKind.COPY, (2,), Role(copied)) in talk(mind)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_question_is_answered_at_the_next_turn_however_often(seed):
    mind = bot(1, "villager", seed)
    say(mind, 2, "question", seat=1)
    assert mind.speak() == Remark(1, RemarkKind.CLAIM, (), Role.VILLAGER)
    talk(mind)
    assert mind.speak() is None
    say(mind, 2, "question", seat=1)
    assert mind.speak().kind in (RemarkKind.ACCUSE, RemarkKind.TRUCE)


def test_a_sight_that_only_a_slip_explains_still_leaves_a_vote():
    seer = bot(1, "seer")
    seer.see(Look(1, 1, 2, Role.SEER))
    assert seer.vote() in (2, 3, 4, 5)


def test_a_mind_refuses_the_secret_of_another_seat():
    with pytest.raises(ValueError, match="secret of seat 2"):
        bot(1, "villager").see(Look(2, 1, 3, Role.WEREWOLF))
