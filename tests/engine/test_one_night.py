import pytest

from support.records import one_night, played, verdict

STARTERS = "werewolf robber troublemaker  villager seer werewolf"


def secrets_of(seat, text):
    learned = verdict(text)["learned"]
    return [tuple(secret.values())[2:] for secret in learned if secret["seat"] == seat]


def deaths(text):
    return {death["seat"]: death["cause"] for death in verdict(text)["dead"]}


def test_who_wakes_follows_the_deal_and_who_wins_follows_the_cards():
    game = one_night(STARTERS, "2 robs 1", "1 votes 2, 2 votes 1, 3 votes 2")
    assert secrets_of(1, game) == [("werewolf", [])]
    assert secrets_of(2, game) == [("2", "werewolf")]
    assert verdict(game)["winners"] == [1, 3]


def test_night_moves_and_votes_may_stand_in_any_order():
    forwards = one_night(STARTERS, "2 robs 1, 3 swaps 1 2", "1 votes 2, 2 votes 1, 3 passes")
    backwards = one_night(STARTERS, "3 swaps 2 1, 2 robs 1", "3 passes, 2 votes 1, 1 votes 2")
    assert verdict(forwards) == verdict(backwards)


def test_the_seer_may_stop_after_one_centre_card():
    game = one_night("seer villager villager  werewolf robber tanner", "1 views c3")
    assert secrets_of(1, game) == [("c3", "tanner")]


def test_a_drunk_who_leaves_the_cards_alone_stays_the_drunk():
    game = one_night("drunk villager villager  werewolf robber tanner", "1 passes")
    assert verdict(game)["cards"]["1"] == "drunk"


@pytest.mark.parametrize(
    ("role", "move", "secrets", "card"),
    [
        ("villager", "", [], "doppelganger"),
        ("tanner", "", [], "doppelganger"),
        ("hunter", "", [], "doppelganger"),
        ("werewolf", "", [("werewolf", [2, 3])], "doppelganger"),
        ("minion", "", [("werewolf", [3])], "doppelganger"),
        ("insomniac", "", [("1", "doppelganger")], "doppelganger"),
        ("seer", "1 views c1 c2", [("c1", "mason"), ("c2", "mason")], "doppelganger"),
        ("seer", "1 passes", [], "doppelganger"),
        ("robber", "1 robs 3", [("1", "werewolf")], "werewolf"),
        ("troublemaker", "1 swaps 2 3", [], "doppelganger"),
        ("drunk", "1 takes c1, 2 passes", [], "mason"),
    ],
)
def test_the_doppelganger_does_what_her_copy_does(role, move, secrets, card):
    spare = "troublemaker" if role == "robber" else "robber"
    game = one_night(f"doppelganger {role} werewolf  mason mason {spare}", f"1 copies 2, {move}")
    assert secrets_of(1, game) == [("2", role), *secrets]
    assert verdict(game)["cards"]["1"] == card


def test_the_masons_and_the_minion_count_a_doppelganger_among_those_they_see():
    cards = "doppelganger mason werewolf minion  mason seer robber"
    assert secrets_of(2, one_night(cards, "1 copies 2")) == [("mason", [1])]
    assert secrets_of(4, one_night(cards, "1 copies 3")) == [("werewolf", [1, 3])]


def test_the_doppelgangers_card_shows_its_face_but_counts_as_her_copy_whoever_holds_it():
    cards = "doppelganger werewolf robber  seer villager villager"
    game = one_night(cards, "1 copies 2, 3 robs 1", "1 votes 3, 2 votes 3, 3 votes 1")
    assert secrets_of(3, game) == [("3", "doppelganger")]
    assert played(game).acting_role(3) == "werewolf"
    assert verdict(game)["winners"] == [1]


def test_a_doppelgangers_card_that_copied_nothing_is_a_villager():
    game = one_night("drunk werewolf seer  doppelganger villager villager", "1 takes c1")
    assert played(game).acting_role(1) == "villager"


def test_a_tie_kills_all_who_share_it_but_single_votes_kill_nobody():
    cards = "villager villager villager werewolf  seer robber tanner"
    assert deaths(one_night(cards, "", "1 votes 2, 2 votes 1, 3 votes 1, 4 votes 2")).keys() == {
        1,
        2,
    }
    assert deaths(one_night(cards, "", "1 votes 2, 2 votes 3, 3 votes 4, 4 votes 1")) == {}


def test_a_hunter_shot_by_the_other_hunter_shoots_too():
    cards = "doppelganger hunter werewolf villager  seer robber tanner"
    game = one_night(cards, "1 copies 2", "1 votes 3, 2 votes 1, 3 votes 2, 4 votes 2")
    assert deaths(game) == {2: "vote", 1: "hunter", 3: "hunter"}


def test_a_hunter_who_casts_no_vote_shoots_nobody():
    game = one_night(
        "hunter werewolf seer  villager robber tanner", "", "1 passes, 2 votes 1, 3 votes 1"
    )
    assert deaths(game) == {1: "vote"}


@pytest.mark.parametrize(
    ("votes", "winners"),
    [
        ("1 votes 2, 2 passes, 3 votes 2", [1]),
        ("1 passes, 2 votes 1, 3 votes 1", []),
        ("1 votes 3, 2 votes 3, 3 passes", [3]),
        ("1 passes, 2 passes, 3 passes", [2]),
    ],
)
def test_a_minion_without_werewolves_needs_a_villager_dead(votes, winners):
    game = one_night("minion villager tanner  werewolf werewolf seer", "", votes)
    assert verdict(game)["winners"] == winners


def test_a_slip_comes_after_its_call_and_before_the_next_and_teaches_nothing():
    cards = "seer robber werewolf  villager tanner hunter"
    slips = "slip 3 c2 during seer, slip c2 c3 during seer"
    game = one_night(cards, f"2 robs 3, {slips}, 1 views 3")
    assert secrets_of(1, game) == [("3", "werewolf")]
    assert secrets_of(2, game) == [("2", "tanner")]
    assert verdict(game)["cards"]["c3"] == "werewolf"
