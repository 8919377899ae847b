import pytest

from support.records import classic, verdict

NINE = "werewolf werewolf seer healer little-girl cupid magician villager villager"
LYNCH_9 = "7 accuses 9, 6 seconds, hands 1 2 4 6 7"


def deaths(*moves, cards=NINE, options=""):
    dead = verdict(classic(cards, *moves, options=options))["dead"]
    return {death["seat"]: death["cause"] for death in dead}


@pytest.mark.parametrize(
    ("night", "dead"),
    [
        ("wolves pass", {}),
        ("wolves kill 8", {8: "wolves"}),
        ("wolves kill 8, healers heal 8", {}),
        ("wolves kill 8, wolves catch 5, healers heal 5", {8: "wolves", 5: "fright"}),
        ("wolves kill 5, wolves catch 5, healers heal 5", {5: "fright"}),
        ("wolves pass, wolves catch 5", {5: "fright"}),
        ("wolves kill 8, wolves catch 9", {}),
        ("6 binds 8 1, wolves kill 8, healers heal 1", {8: "wolves", 1: "grief"}),
        ("6 binds 6 8, wolves kill 8", {8: "wolves", 6: "grief"}),
        ("6 binds 5 8, wolves kill 8, wolves catch 5", {8: "wolves", 5: "fright"}),
    ],
)
def test_a_night_ends_with_the_deaths_that_the_rules_give(night, dead):
    assert deaths(night) == dead


def test_a_catch_after_the_little_girl_has_died_is_a_false_alarm():
    dead = deaths("wolves kill 5", LYNCH_9, "wolves kill 8, wolves catch 3")
    assert dead == {5: "wolves", 9: "vote"}


def test_tonights_victim_still_acts_and_the_lovers_are_not_told():
    learned = verdict(classic(NINE, "6 binds 8 9, wolves kill 3, 3 views 1"))["learned"]
    assert learned[-1] == {"seat": 3, "round": 1, "asked": 1, "role": "werewolf", "answer": True}
    assert [secret["seat"] for secret in learned] == [1, 2, 4, 3]


def test_a_healer_may_choose_herself_with_a_partner_or_with_the_option():
    night = "wolves kill 2, healers heal 2"
    assert deaths(night, cards="werewolf healer healer seer") == {}
    assert deaths(night, cards="werewolf healer villager seer", options="self_heal") == {}


def test_on_a_peaceful_first_night_nothing_is_owed_and_cupid_still_binds():
    dead = deaths("6 binds 8 9", LYNCH_9, options="peaceful_first_night")
    assert dead == {9: "vote", 8: "grief"}


def test_half_of_the_hands_are_too_few_and_the_same_seat_may_be_tried_again():
    trial = "7 accuses 9, 6 seconds, hands 1 2 3 4"
    assert deaths("wolves kill 8", trial) == {8: "wolves"}
    assert deaths("wolves kill 8", f"{trial}, {trial} 9") == {8: "wolves", 9: "vote"}


def test_an_accusation_without_a_second_lapses_at_the_next():
    assert deaths("wolves pass", f"1 accuses 3, {LYNCH_9}") == {9: "vote"}


def test_a_leaver_dies_like_anybody_and_the_day_goes_on():
    day = f"1 accuses 4, 2 seconds, 3 leaves, {LYNCH_9}"
    assert deaths("6 binds 3 8, wolves pass", day) == {3: "left", 8: "grief", 9: "vote"}


def test_the_winner_is_found_only_after_the_grief():
    game = classic("werewolf cupid villager villager", "2 binds 1 3, wolves kill 3")
    assert verdict(game)["winners"] == [2, 3, 4]


@pytest.mark.parametrize(("options", "winners"), [("", [1]), ("evil_magician", [1, 2])])
def test_an_evil_magician_wins_with_the_pack_but_is_no_werewolf(options, winners):
    moves = ["wolves kill 4, 3 views 2", "1 accuses 3, 2 seconds, hands 1 2"]
    cards = "werewolf magician seer villager"
    dawn = verdict(classic(cards, moves[0], options=options))
    assert not dawn["finished"]
    assert dawn["learned"][-1]["answer"] is False
    assert verdict(classic(cards, *moves, options=options))["winners"] == winners
