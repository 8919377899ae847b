"""Which lifts are looks, and what the table asks when it may have missed one."""

import pytest

from wolftable.storage.settings import Pace

CENTER = "werewolf robber villager"
OUT_WITH_HER = {2: 1, 3: 1, 4: 1, 1: 2}


def copying(evening, seats="doppelganger werewolf villager seer"):
    evening.deal(seats, CENTER)
    evening.hear_out("doppelganger.wake")
    return evening


@pytest.fixture(params=["plain", "chips"])
def either(set_table, request):
    return set_table(chips=request.param == "chips", pace=Pace.BRISK)


def roles_shown(evening):
    frames = (each["shows"] for each in evening.trace if "shows" in each)
    return {card["role"] for shows in frames for card in shows.get("cards", ())}


def vote_her_out(evening):
    evening.call_vote([1, 2, 3])
    evening.own_up(1, 2)
    evening.vote(OUT_WITH_HER)


def test_a_card_is_shown_while_it_is_still_held_up(either):
    copying(either).do("lift 2, wait 1.3")
    assert either.shows["cards"] == ({"label": "Seat 2", "role": "werewolf"},)


def test_that_look_is_stored_at_once(evening):
    copying(evening).do("lift 2, wait 1.1")
    evening.cut_power_and_carry_on()
    evening.hear("night.dawn")
    assert evening.night == ["1 copies 2"]


def test_a_sleepers_nudge_neither_steals_the_look_nor_shows_his_card(either):
    copying(either).do("lift 2, wait 0.5, lift 3, wait 0.4, put 3 villager.1, wait 1")
    either.do("put 2 werewolf.1")
    assert roles_shown(either) == {"werewolf"}


def test_a_lift_that_ends_during_the_waking_line_is_no_look(evening):
    evening.deal("doppelganger werewolf villager seer", CENTER)
    evening.hear("doppelganger.wake")
    evening.do("lift 3, wait 1.1, put 3 villager.1, lift 2, wait 2")
    assert roles_shown(evening) == {"werewolf"}


def test_a_card_left_in_the_air_by_one_role_is_not_shown_to_the_next(evening):
    copying(evening).do("lift 2")
    evening.hear("seer.wake")
    evening.trace.clear()
    evening.wait(6)
    assert roles_shown(evening) == set()


def test_the_seer_may_lift_both_centre_cards_together(evening):
    evening.deal("seer werewolf villager", CENTER)
    evening.hear_out("seer.wake")
    evening.do("lift c2, lift c3, wait 1.1")
    assert roles_shown(evening) == {"robber", "villager"}


def test_two_cards_up_together_are_not_guessed_between(evening):
    copying(evening).do("lift 2, lift 3, wait 2")
    assert (evening.shows["id"], roles_shown(evening)) == ("doubt.copy", set())
    evening.point(1, 2)
    assert roles_shown(evening) == {"werewolf"}


@pytest.mark.parametrize("cards", ["2 3", "2 c1", "c1 c2 c3"])
def test_nor_is_the_seer_shown_any_of_too_many(evening, cards):
    evening.deal("seer werewolf villager", CENTER)
    evening.hear_out("seer.wake")
    evening.do(", ".join(f"lift {card}" for card in cards.split()) + ", wait 2")
    assert (evening.shows["id"], roles_shown(evening)) == ("doubt.look", set())
    evening.point(1, 3)
    assert roles_shown(evening) == {"villager"}


def test_nor_is_a_doppelganger_who_has_become_the_seer(evening):
    copying(evening).look(4)
    evening.hear_out("doppelganger.act")
    evening.do("lift 2, lift 3, wait 2")
    assert (evening.shows["id"], roles_shown(evening)) == ("doubt.act", {"seer"})


def test_a_second_look_that_her_new_role_does_not_explain_is_asked_about(evening):
    copying(evening).look(3)
    evening.wait(1)
    evening.look(2, seconds=4)
    vote_her_out(evening)
    evening.hear("doubt.copy")
    evening.point(1, 2)
    evening.hear("end.village")


def test_a_bent_corner_is_asked_about_in_silence_within_her_call(evening):
    copying(evening).hear_out("doppelganger.act")
    assert evening.shows["id"] == "doubt.copy"
    evening.point(1, 4)
    evening.look(2)
    vote_her_out(evening)
    evening.hear("end.card")
    assert evening.night == ["1 copies 4", "1 views 2"]
    assert not [line for line in evening.lines if line.startswith("doubt.")]


def test_a_slow_first_tap_at_that_question_shows_no_card_and_settles_nothing(evening):
    copying(evening).hear_out("doppelganger.act")
    evening.hold(1)
    assert roles_shown(evening) == set()
    vote_her_out(evening)
    evening.hear("doubt.copy", seat=1)


@pytest.mark.parametrize(("answer", "winner"), [(2, "village"), ("nobody", "werewolf")])
def test_unanswered_it_is_asked_again_after_the_last_vote(evening, answer, winner):
    vote_her_out(copying(evening))
    evening.hear("doubt.copy", seat=1)
    assert evening.lines.index("doubt.copy") > evening.lines.index("vote.tally")
    evening.point(1, answer)
    evening.hear(f"end.{winner}")


def test_no_vote_can_be_changed_once_that_has_told_her_secret(evening):
    vote_her_out(copying(evening))
    evening.hear("doubt.copy")
    evening.point(1, 2)
    evening.hear("end.dies")
    evening.hold(2)
    evening.hear("end.village")
    assert "vote.mend" not in evening.lines


def test_her_swap_then_turns_out_to_have_been_a_move(evening):
    evening.deal("doppelganger werewolf troublemaker seer", CENTER)
    evening.hear_out("doppelganger.act")
    evening.swap(2, 4)
    vote_her_out(evening)
    evening.hear("doubt.copy")
    evening.cut_power_and_carry_on()
    evening.hear("doubt.copy")
    evening.point(1, 3)
    evening.hear("end.next")
    assert evening.night == ["1 copies 3", "1 swaps 2 4"]


def test_nothing_is_asked_that_cannot_change_the_ending(evening):
    copying(evening, "doppelganger villager villager seer").call_vote([1, 2, 3])
    evening.vote({2: 1, 3: 2, 4: 3, 1: 4})
    evening.hear("end.village")
    assert "doubt.copy" not in evening.lines


def test_a_reader_that_locks_up_in_her_call_cannot_choose_her_role_for_her(set_table):
    evening = copying(set_table(chips=True, pace=Pace.BRISK))
    evening.do("fault reader-lockup:3, wait 2")
    evening.look(2, seconds=1.5)
    vote_her_out(evening)
    evening.hear("doubt.copy")
    evening.point(1, 2)
    evening.hear("end.village")


def test_cards_that_lay_askew_at_dawn_need_no_asking_once_they_are_straightened(evening):
    evening.deal("troublemaker werewolf villager seer", CENTER)
    evening.hear_out("troublemaker.wake")
    evening.do("lift 2, lift 3")
    evening.hear("night.dawn")
    evening.do("wait 1, put 2 villager.1, put 3 werewolf.1, wait 3")
    evening.hold(1, 2, 3)
    evening.vote({1: 3, 2: 3, 4: 3, 3: 1})
    evening.hear("end.village")
    assert "doubt.card" not in evening.lines
