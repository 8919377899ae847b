"""The vote as hasty and clumsy people take it. Seat 1 is the werewolf."""

import pytest

from wolftable.output.lamps.patterns import Pattern
from wolftable.storage.journal.poll import MOST_MENDS

CLOSE = {2: 1, 3: 1, 4: 1, 1: 2, 5: 2}


@pytest.fixture
def vote(evening):
    evening.deal("werewolf villager villager villager hunter", "tanner mason mason")
    evening.call_vote([1, 2, 3])
    evening.own_up(1, 2)
    return evening


def votes_of(evening):
    evening.hear("end.next")
    return {move.seat: move.target for move in evening.record.rounds[0].day if move.targets}


def asked(evening):
    lines = (each["line"] for each in evening.trace if "line" in each)
    return [line["args"]["seat"] for line in lines if line["id"] == "vote.ask"]


def doubts(evening):
    return [line for line in evening.lines if line.startswith("doubt.")]


@pytest.mark.parametrize("players", [3, 10])
def test_three_suspects_take_under_fifteen_seconds_at_any_head_count(evening, players):
    cards = "werewolf tanner hunter villager villager villager mason mason minion werewolf"
    evening.deal(" ".join(cards.split()[:players]), "seer robber drunk")
    evening.call_vote(range(1, players + 1))
    pointed = evening.hear("vote.point")["t"]
    evening.own_up(1, 2, 3)
    evening.vote({seat: seat % 3 + 1 for seat in range(1, players + 1)})
    verdict = evening.hear("end.dies" if players > 3 else "end.nobody-dies")
    assert verdict["t"] - pointed < 15
    assert asked(evening) == [1, 2, 3]


def test_a_voter_sees_at_once_whom_the_tap_counted_for(vote):
    vote.hear_out("vote.ask", seat=1)
    vote.do("press 3, wait 0.1")
    assert (vote.shows["title"], vote.shows["pointing"]) == ("Seat 1", (3,))
    assert vote.lamps == {1: Pattern.POINTER, 3: Pattern.VOTED}


def test_whoever_is_left_over_gets_the_full_roll_call(vote):
    vote.vote({2: 1, 3: 1, 1: 2})
    vote.hear("vote.left-over")
    vote.vote({4: 1, 5: 4})
    assert votes_of(vote) == {2: 1, 3: 1, 1: 2, 4: 1, 5: 4}
    assert asked(vote) == [1, 2, 1, 2, 3, 4]


def test_a_suspect_who_presses_as_the_first_question_begins_is_still_visited(vote):
    vote.hear("vote.ask", seat=1)
    vote.tap(4)
    vote.wait(0.3)
    vote.tap(2, 3)
    vote.vote({1: 2, 4: 2, 5: 4})
    assert votes_of(vote) == {2: 1, 3: 1, 1: 2, 4: 2, 5: 4}
    assert "vote.left-over" not in vote.lines


@pytest.mark.parametrize("seconds", [0.06, 2])
def test_a_press_votes_however_short_or_long(vote, seconds):
    vote.hear_out("vote.ask", seat=1)
    vote.press([2, 3, 4], seconds)
    vote.hear("vote.ask", seat=2)
    vote.wait(0.7)
    vote.tap(1, 5)
    assert votes_of(vote) == CLOSE
    assert "vote.mend" not in vote.lines


def test_a_sleeve_neither_casts_a_vote_nor_moves_one(vote):
    vote.vote({2: 1, 3: 1, 4: 1})
    vote.press([5], 0.03)
    vote.hear_out("vote.ask", seat=2)
    vote.press([3], 0.03)
    vote.tap(1, 5)
    assert votes_of(vote) == CLOSE
    assert not doubts(vote)


def test_a_repeated_tap_cancels_nothing(vote):
    vote.vote({2: 1, 3: 1, 4: 1})
    vote.tap(3)
    vote.vote({1: 2, 5: 2})
    assert votes_of(vote) == CLOSE
    assert not doubts(vote)


@pytest.mark.parametrize(("answer", "counted"), [(None, 1), (1, 1), (2, 2)])
def test_a_second_tap_that_would_change_the_ending_is_asked_about(vote, answer, counted):
    vote.vote({2: 1, 3: 1, 4: 1})
    vote.vote({1: 2, 3: 2, 5: 2})
    vote.hear("doubt.vote", seat=3)
    if answer:
        vote.point(3, answer)
    assert votes_of(vote) == CLOSE | {3: counted}


def test_after_such_a_question_the_others_get_to_check_the_tally_again(vote):
    vote.vote({2: 1, 3: 1, 4: 1})
    vote.vote({1: 2, 3: 2, 5: 2})
    vote.hear("doubt.vote", seat=3)
    vote.hear("end.dies")
    assert vote.lines[-2] == "vote.tally"


def test_one_that_would_not_is_let_be(vote):
    vote.vote({2: 1, 3: 1, 4: 1, 5: 1})
    vote.vote({1: 2, 3: 2})
    assert votes_of(vote)[3] == 1
    assert not doubts(vote)


@pytest.mark.parametrize("moment", ["vote.tally", "end.dies"])
def test_a_late_tap_is_mended_by_that_voter_alone_until_a_card_is_shown(vote, moment):
    vote.vote({2: 1, 4: 1})
    vote.vote({1: 2, 3: 2, 5: 2})
    vote.hear(moment)
    vote.hold(3)
    vote.hear("vote.mend", seat=3)
    vote.hold(1)
    assert vote.shows["id"] == "vote.mend"
    vote.point(3, 1)
    assert votes_of(vote) == CLOSE
    assert asked(vote) == [1, 2]
    assert "end.village" in vote.lines


def test_a_stray_hold_changes_nothing(vote):
    vote.vote(CLOSE)
    vote.hold(4)
    vote.hear("vote.mend", seat=4)
    assert votes_of(vote) == CLOSE


def test_nobody_can_hold_the_verdict_up_for_ever(vote):
    vote.vote(CLOSE)
    while "end.card" not in vote.lines and vote.now < 400:
        vote.hold(1)
    assert vote.lines.count("vote.mend") == MOST_MENDS
    assert "end.card" in vote.lines


@pytest.mark.parametrize("moment", ["vote.tally", "end.dies", "vote.mend"])
def test_a_power_cut_at_the_end_of_the_vote_loses_none_of_it(vote, moment):
    vote.vote(CLOSE)
    if moment == "vote.mend":
        vote.hold(4)
    vote.hear(moment)
    vote.cut_power_and_carry_on()
    assert votes_of(vote) == CLOSE
    assert asked(vote) == [1, 2]


def tap_after(evening, seat, voters):
    evening.hear_out("vote.ask", seat=seat)
    evening.tap(*voters)


def test_a_tap_during_the_next_question_is_asked_about_if_the_ending_hangs_on_it(vote):
    tap_after(vote, 1, [2, 4])
    vote.hear("vote.ask", seat=2)
    vote.wait(0.6)
    vote.tap(3)
    vote.wait(0.8)
    vote.tap(1, 5)
    vote.hear("doubt.vote", seat=3)
    vote.point(3, 1)
    assert votes_of(vote) == CLOSE


def test_so_is_a_suspects_tap_during_the_first_question(vote):
    vote.hear("vote.ask", seat=1)
    vote.wait(0.6)
    vote.tap(3, 4)
    vote.wait(0.8)
    vote.tap(2)
    tap_after(vote, 2, [1, 5])
    vote.hear("doubt.vote", seat=3)
    vote.point(3, 4)
    assert votes_of(vote) == CLOSE | {3: 4}


def test_a_suspect_with_no_votes_puts_those_for_the_next_in_doubt(evening):
    evening.deal("villager werewolf villager villager", "tanner mason mason")
    evening.call_vote([1, 2, 3])
    evening.own_up(1, 2, 3)
    tap_after(evening, 2, [3, 4])
    tap_after(evening, 3, [1, 2])
    evening.hear("doubt.vote", seat=3)
    evening.point(3, 1)
    assert votes_of(evening) == {1: 3, 2: 3, 3: 1, 4: 2}


def test_a_real_tap_just_after_the_last_vote_questions_a_stray_one(vote):
    tap_after(vote, 1, [2, 3, 4])
    tap_after(vote, 2, [1, 5])
    vote.hear("vote.tally")
    vote.tap(3)
    vote.hear("doubt.vote", seat=3)
    vote.point(3, 2)
    assert votes_of(vote) == CLOSE | {3: 2}


@pytest.mark.parametrize("apart", [0.3, 2])
def test_everybody_who_holds_is_asked_in_turn(vote, apart):
    vote.vote(CLOSE)
    vote.hear("vote.tally")
    vote.do(f"press 3, wait {apart}, press 4, wait 0.8, release 3, release 4, wait 1")
    vote.point(3, 2)
    vote.hear("vote.mend", seat=4)
    vote.point(4, 2)
    assert votes_of(vote) == CLOSE | {3: 2, 4: 2}


def test_tapping_for_ever_does_not_hold_the_verdict_up(vote):
    vote.vote(CLOSE)
    vote.hold(4)
    for _ in range(15):
        vote.wait(6)
        vote.tap(4)
    assert "end.card" in vote.lines


@pytest.mark.parametrize("moment", ["vote.two", "vote.point"])
def test_once_the_count_has_begun_there_is_no_going_back_to_the_talk(evening, moment):
    evening.deal("werewolf villager villager villager hunter", "tanner mason mason")
    evening.call_vote([1, 2, 3])
    evening.hear(moment)
    evening.cut_power_and_carry_on()
    evening.own_up(1, 2)
    evening.vote(CLOSE)
    assert votes_of(evening) == CLOSE
    assert evening.lines.count("vote.ready") == 1
