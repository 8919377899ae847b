import pytest

from wolftable.output.lamps.patterns import Pattern
from wolftable.storage.settings import InputMode

SEATS, CENTER = "werewolf villager hunter tanner", "villager villager werewolf"


@pytest.fixture
def day(evening):
    evening.deal(SEATS, CENTER)
    evening.hear("night.dawn")
    return evening


@pytest.fixture
def vote(day):
    day.wait(2)
    day.hold(1, 2, 3)
    day.hear("vote.point")
    return day


def votes_of(evening):
    evening.hear("end.next")
    return [str(move) for move in evening.record.rounds[0].day]


def test_the_day_lasts_five_minutes_with_a_warning_at_one(day):
    dawn = day.now
    assert day.shows["roles"].count("werewolf") == 2
    assert day.hear("day.one-minute")["t"] - dawn == pytest.approx(240, abs=0.2)
    assert day.hear("day.time-up")["t"] - dawn == pytest.approx(300, abs=0.2)


def test_half_the_table_is_not_enough_to_vote_early(day):
    day.hold(1, 2)
    day.hold(3)
    assert day.phase == "day"
    day.hold(2, 3, 4)
    assert day.phase == "vote"


def test_a_pause_stops_the_clock(day):
    day.wait(33.2)
    left = day.shows["seconds"]
    day.tap("table")
    day.wait(100)
    day.tap("table")
    day.hear_out("day.resume")
    assert day.shows["seconds"] == left


def test_a_power_cut_gives_back_a_few_seconds_at_most(day):
    day.wait(95)
    day.cut_power_and_carry_on()
    assert 205 <= day.shows["seconds"] <= 215


def test_a_card_lifted_from_five_seconds_after_dawn_is_a_foul(day):
    day.look(2)
    day.wait(5)
    assert "day.foul" not in day.lines
    day.do("lift 4, wait 1.1")
    assert day.said[-1] == "Seat number four, leave your card on its pod."
    day.do("put 4 tanner, wait 5")
    assert day.lines.count("day.foul") == 1


def test_the_verdict_goes_by_the_cards_as_they_lay_at_dawn(day):
    day.wait(6)
    day.swap(1, 2, seconds=2)
    day.hold(1, 2, 3)
    day.vote({1: 2, 3: 2, 4: 2, 2: 3})
    day.hear("end.werewolf")
    assert "day.foul" in day.lines
    assert day.night == []


def test_half_a_second_is_no_foul(day):
    day.wait(6)
    day.look(2, seconds=0.5)
    assert "day.foul" not in day.lines


def test_cards_may_be_turned_over_and_muddled_at_the_vote(vote):
    vote.swap(1, 2, seconds=2)
    vote.vote({2: 1, 3: 1, 4: 1, 1: 2})
    vote.swap(1, 3)
    vote.hear("end.village")
    assert "day.foul" not in vote.lines
    assert vote.night == []


def test_the_round_ends_with_the_seat_at_which_all_have_voted(vote):
    vote.vote({2: 1, 3: 1, 1: 2, 4: 2})
    vote.hear("vote.tally")
    assert vote.lines.count("vote.ask") == 2
    assert [score["voters"] for score in vote.shows["scores"]] == [(2, 3), (1, 4)]
    assert vote.lamps == {1: Pattern.ACCUSED, 2: Pattern.VOTED, 3: Pattern.VOTED}


def test_nobody_can_vote_for_their_own_seat(vote):
    vote.vote({1: 1})
    assert votes_of(vote)[0] == "1 passes"


def test_votes_outlast_a_power_cut_and_tapping_again_does_not_undo_them(vote):
    vote.vote({2: 1, 3: 1})
    vote.cut_power_and_carry_on()
    vote.vote({2: 1, 4: 1, 1: 2})
    assert votes_of(vote) == ["1 votes 2", "2 votes 1", "3 votes 1", "4 votes 1"]


def test_a_voter_with_a_stuck_button_is_named_and_can_move_to_a_free_pod(day):
    day.do("press 4")
    day.hold(1, 2, 3)
    day.vote({2: 1, 3: 1, 1: 2})
    day.hear("trouble.borrow", seat=4)
    day.menu("move", 4, 7)
    day.do("put 7 tanner, wait 8")
    day.point(1, "resume")
    day.hear("vote.mend", seat=7)
    day.point(7, 2)
    assert votes_of(day)[3] == "4 votes 2"


def test_a_player_who_moves_in_mid_vote_keeps_their_name_and_no_seat_is_skipped(set_table):
    evening = set_table(names={1: "Ann", 7: "Di"}, moves=InputMode.BUTTONS)
    evening.deal(SEATS, CENTER)
    evening.call_vote([1, 2, 3])
    evening.hear("vote.ask", seat=1)
    evening.menu("move", 1, 7)
    evening.wait(3)
    evening.point(2, "resume")
    evening.vote({7: 2, 2: 7, 3: 7, 4: 7})
    evening.hear("end.dies")
    assert evening.shows["scores"][0]["label"] == "Ann"
    assert votes_of(evening)[0] == "1 votes 2"
    assert "vote.left-over" not in evening.lines


def test_a_pause_in_the_telling_does_not_start_the_reveal_again(vote):
    vote.hear("retell.begin")
    vote.menu("resume")
    vote.hear("end.next")
    assert vote.lines.count("end.nobody-dies") == 1


def test_a_doppelganger_who_copied_nobody_is_told_so(evening):
    evening.deal("doppelganger villager hunter", CENTER)
    evening.call_vote([1, 2, 3])
    evening.vote({2: 1, 3: 1, 1: 2})
    evening.hear("end.no-copy")


def test_a_player_who_goes_home_is_not_waited_for(day):
    day.menu("leave", 4, "resume")
    day.wait(2)
    day.hold(1, 2)
    day.vote({2: 1, 3: 1, 1: 2})
    assert votes_of(day)[3] == "4 passes"
    assert "vote.left-over" not in day.lines


def test_say_that_again_does(day):
    talk = day.hear("day.talk")
    day.menu("again")
    assert day.said[-1] == talk["say"]


def test_ending_a_game_asks_first_and_then_returns_to_the_lobby(day):
    day.menu("end", "back", "end", "end")
    day.hear("end.next")
    assert (day.phase, day.verdict["finished"]) == ("lobby", False)


def test_the_end_tells_who_died_then_their_cards_then_who_won(vote):
    vote.vote({1: 3, 2: 3, 4: 3, 3: 1})
    vote.hear("end.village")
    assert vote.said[vote.lines.index("end.dies") :] == [
        "The village casts out seat number three.",
        "The hunter shoots seat number one.",
        "Seat number one, you are a werewolf.",
        "Seat number three, you are the hunter.",
        "The village wins!",
    ]
    assert vote.lamps == dict.fromkeys((2, 3), Pattern.WINNER)


def test_the_night_is_told_again_with_its_slips(evening):
    evening.deal("werewolf robber seer drunk", "villager tanner hunter")
    evening.hear_out("seer.wake")
    evening.look("c3")
    evening.look("c1")
    evening.hear("robber.wake")
    evening.swap(1, 2)
    evening.hear("drunk.wake")
    evening.swap(4, "c2")
    evening.hear("night.straighten")
    evening.swap(3, "c1")
    evening.hear("end.next", patience=900)
    assert evening.said[evening.lines.index("retell.begin") + 1 : -1] == [
        "Seat number one was the werewolf.",
        "The seer, seat number three, looked at the third centre card, and saw the hunter.",
        "They also looked at the first centre card, and saw a villager.",
        "The robber, seat number two, took the card of seat number one, and became a werewolf.",
        "The drunk, seat number four, took a new card, the second centre card, "
        "and became the tanner.",
        "Somebody's hand slipped, and mixed up two cards: "
        "seat number three and the first centre card.",
    ]


def test_a_hold_skips_the_telling(vote):
    vote.hear("retell.begin")
    vote.hold(2)
    assert vote.lines[-1] == "end.next"


def test_with_buttons_the_table_says_who_everyone_really_is(set_table):
    evening = set_table(moves=InputMode.BUTTONS)
    evening.deal("robber werewolf villager", "villager tanner hunter")
    evening.hear_out("robber.wake")
    evening.point(1, 2)
    evening.hear("retell.begin", patience=900)
    assert "Seat number one, you are a werewolf." in evening.said
    assert "Seat number two, you are the robber." in evening.said
