import pytest

from wolftable.output.lamps.patterns import Pattern
from wolftable_engine.deal import Variant


@pytest.fixture
def day(set_table):
    """Seat 6 has died in the night."""
    evening = set_table(game=Variant.CLASSIC)
    evening.deal("werewolf villager villager villager villager seer")
    evening.hear_out("werewolf.wake")
    evening.point(1, 6)
    evening.hear("morning.talk")
    return evening


def accuse(day, accuser, accused):
    day.hold(accuser)
    day.point(accuser, accused)
    day.hear("trial.who-seconds")


def raise_hands(day, *pods):
    day.hear("trial.hands")
    day.wait(1)
    day.press(pods, 7)


def moves_of(day):
    return [str(move) for move in day.record.rounds[0].day]


def test_the_dead_have_dark_lamps_and_dead_buttons(day):
    day.hold(6)
    assert day.shows["id"] == "trial.open"
    assert day.lamps == dict.fromkeys(range(1, 6), Pattern.JOINED)


def test_nobody_or_doing_nothing_gives_the_floor_back(day):
    day.hold(2)
    day.point(2, "nobody")
    assert day.shows["id"] == "trial.open"
    day.hold(3)
    day.hear_out("trial.floor", seat=3)
    day.wait(10)
    assert (day.shows["id"], moves_of(day)) == ("trial.open", [])


def test_neither_accuser_nor_accused_can_second_and_the_charge_lapses(day):
    accuse(day, 2, 1)
    day.hold(1, 2)
    day.hear("trial.lapsed", patience=20)
    assert (day.phase, moves_of(day)) == ("day", ["2 accuses 1"])


def test_the_defence_lasts_thirty_seconds_or_until_the_accused_holds(day):
    accuse(day, 2, 1)
    day.hold(3)
    began = day.hear("trial.defend")
    assert day.phase == "vote"
    assert day.hear("trial.hands")["t"] - began["t"] - began["seconds"] == pytest.approx(30)
    day.hear("trial.spared")
    accuse(day, 2, 1)
    day.hold(3)
    day.hold(1)
    assert day.lines[-1] == "trial.hands"


def test_any_firm_press_from_the_question_to_the_end_of_the_count_is_a_hand(day):
    accuse(day, 2, 1)
    day.hold(3)
    day.hear("trial.hands")
    day.tap(2)
    day.tap(2, 6)
    day.press([5], 0.03)
    assert [pod for pod, lamp in day.lamps.items() if lamp is Pattern.VOTED] == [2]
    day.hear_out("vote.one")
    day.do("press 3")
    day.hear_out("trial.let-go")
    day.do("release 3")
    day.hear("trial.spared")
    assert moves_of(day)[-1] == "hands 2 3"


def test_a_press_on_the_beat_after_one_is_a_hand_and_the_accuseds_late_hold_is_not(day):
    accuse(day, 2, 1)
    day.hold(3)
    day.hear("trial.hands")
    day.wait(0.2)
    day.hold(1)
    day.hear("vote.one")
    day.wait(1.2)
    day.tap(2)
    day.hear("trial.spared")
    assert moves_of(day)[-1] == "hands 2"


def test_the_last_wolf_lynched_ends_the_game_and_all_roles_are_shown(day):
    accuse(day, 2, 1)
    day.hold(3)
    raise_hands(day, 2, 3, 4)
    day.hear("end.next")
    shown = {
        card["label"]: card["role"]
        for each in day.trace
        if each["phase"] == "end"
        for card in each.get("shows", {}).get("cards", ())
    }
    assert len(shown) == 6
    assert (shown["Seat 1"], shown["Seat 6"]) == ("werewolf", "seer")
    assert "The werewolves attacked seat number six." in day.said


def test_a_lynching_brings_the_next_night(day):
    accuse(day, 1, 2)
    day.hold(3)
    raise_hands(day, 1, 3, 4)
    day.hear("trial.lynched", seat=2)
    day.hear("night.dusk", round=2)
    day.hear("seer.wake")


def test_a_player_leaving_lapses_the_trial(day):
    accuse(day, 2, 1)
    day.hold(3)
    day.menu("leave", 5, "resume")
    day.hear_out("day.left", seat=5)
    day.wait(3)
    assert (day.shows["id"], moves_of(day)[-1]) == ("trial.open", "5 leaves")


def test_a_player_who_leaves_at_night_goes_in_the_morning(set_table):
    evening = set_table(game=Variant.CLASSIC)
    evening.deal("werewolf villager villager villager villager")
    evening.hear("werewolf.wake")
    evening.menu("leave", 3, "resume")
    evening.hear("morning.nobody")
    evening.hear("day.left", seat=3)
    assert moves_of(evening) == ["3 leaves"]


def test_a_day_with_a_clock_says_when_it_is_up(set_table):
    evening = set_table(game=Variant.CLASSIC, classic_day_minutes=2)
    evening.deal("werewolf villager villager villager")
    began = evening.hear("morning.talk")["t"]
    assert evening.hear("trial.time-up")["t"] - began == pytest.approx(120)
