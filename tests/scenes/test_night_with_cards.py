import pytest

from wolftable.storage.settings import Pace

SEATS, CENTER = "werewolf robber seer troublemaker", "villager tanner werewolf"


@pytest.fixture
def night(evening):
    evening.deal(SEATS, CENTER)
    return evening


def cards_of(evening):
    return evening.verdict["cards"]


def cards_on_the_table(evening):
    return {place: evening.card_on(place).partition(".")[0] for place in cards_of(evening)}


def test_a_card_that_is_lifted_and_put_back_is_shown_on_the_screen(night):
    night.hear_out("seer.wake")
    night.look(1)
    assert night.shows["cards"] == ({"label": "Seat 1", "role": "werewolf"},)


def test_looks_beyond_what_the_role_may_take_are_ignored(night):
    night.hear_out("seer.wake")
    for place in (3, "c2", 1, "c1", "c3"):
        night.look(place)
    night.hear("night.dawn")
    assert night.night == ["3 views c2 c1"]


@pytest.mark.parametrize(("seconds", "moves"), [(1, ["3 views 1"]), (0.5, [])])
def test_on_real_drivers_a_lift_counts_by_its_length(set_table, seconds, moves):
    evening = set_table(chips=True, pace=Pace.BRISK)
    evening.deal("werewolf villager seer", "villager tanner hunter")
    evening.hear_out("seer.wake")
    for _ in range(3):
        evening.look(1, seconds)
    evening.hear("night.dawn")
    assert evening.night == moves


def test_the_pointer_serves_for_a_look_too(night):
    night.hear_out("seer.wake")
    night.point(3, "c3")
    night.look("c1")
    night.hear("night.dawn")
    assert night.night == ["3 views c3 c1"]


def test_a_move_is_where_the_cards_settle_whatever_the_hands_did_on_the_way(night):
    night.hear("robber.wake")
    night.swap(2, 3)
    night.swap(2, 3)
    night.swap(1, 2)
    night.hear("night.dawn")
    assert night.night == ["2 robs 1"]


def test_a_change_that_the_role_may_not_make_is_a_silent_slip(night):
    night.hear("robber.wake")
    night.swap(1, "c2")
    night.hear("night.dawn")
    assert night.night == ["slip 1 c2 during robber"]
    assert not any("slip" in said for said in night.said)


def test_exchanging_twins_is_a_move_like_any_other(set_table):
    evening = set_table()
    evening.deal("werewolf werewolf troublemaker", "villager tanner hunter")
    evening.hear("troublemaker.wake")
    evening.swap(1, 2)
    evening.hear("night.dawn")
    assert evening.night == ["3 swaps 1 2"]


def test_a_card_in_the_air_earns_grace(night):
    night.hear("robber.wake")
    warned = night.hear("night.warning")["t"]
    night.wait(4)
    night.swap(1, 2, seconds=3)
    assert night.hear("night.put-back")["t"] - warned == pytest.approx(5 + 3)
    night.hear("night.dawn")
    assert night.night == ["2 robs 1"]


def test_a_card_that_never_comes_back_is_worked_out_and_earns_no_more_grace(set_table):
    def length_of_last_call(lose_a_card):
        evening = set_table()
        evening.deal(SEATS, CENTER)
        evening.hear("robber.wake")
        evening.swap(1, 2)
        if lose_a_card:
            evening.do("lift 2")
        began = evening.hear("troublemaker.wake")["t"]
        length = evening.hear("night.dawn")["t"] - began
        assert evening.night == ["2 robs 1"]
        return length

    assert length_of_last_call(lose_a_card=True) == pytest.approx(length_of_last_call(False))


def test_a_swap_that_outlasts_its_call_still_decides_the_cards(night):
    night.hear("robber.wake")
    night.do("lift 1, lift 2")
    night.hear("troublemaker.wake")
    night.do("put 1 robber, put 2 werewolf.1")
    night.swap(3, 1)
    night.hear("night.dawn")
    assert cards_of(night) == cards_on_the_table(night)


def test_all_the_cards_may_move_at_once(night):
    night.hear("seer.wake")
    places = [1, 2, 3, 4, "c1", "c2", "c3"]
    cards = [night.card_on(place) for place in places]
    for place, card in zip(places, cards[1:] + cards[:1], strict=True):
        night.do(f"put {place} {card}")
    night.hear("night.dawn")
    assert cards_of(night) == cards_on_the_table(night)


@pytest.mark.parametrize("thing", ["phone", "bank-card", "stranger", "hunter"])
def test_something_laid_on_a_card_changes_nothing(night, thing):
    night.hear("seer.wake")
    night.do(f"put 1 {thing}, wait 2, lift 1, wait 1, put 4 {thing}")
    night.hear("robber.wake")
    night.swap(1, 2)
    night.hear("night.dawn")
    assert night.night == ["2 robs 1"]


def test_a_card_dropped_on_another_is_asked_for_at_the_reveal(night):
    night.hear("troublemaker.wake")
    night.do("put 2 werewolf.1")
    night.call_vote([1, 2, 3])
    night.vote({1: 2, 2: 1, 3: 2, 4: 2})
    night.hear_out("end.tap-card", seat=1)
    night.do("put 9 robber, wait 1")
    night.hear("end.village")
    assert (cards_of(night)["1"], cards_of(night)["2"]) == ("robber", "werewolf")


def test_with_two_dead_readers_those_seats_show_their_cards(night):
    night.hear("seer.wake")
    night.do("fault reader-absent:1, fault reader-absent:3")
    night.hear("troublemaker.wake")
    night.swap(1, 3)
    night.call_vote([1, 2, 3])
    assert "trouble.reader-absent" not in [
        each["line"]["id"] for each in night.trace if "line" in each and each["phase"] == "night"
    ]
    night.vote({1: 3, 2: 3, 3: 1, 4: 3})
    night.hear("end.tap-card", seat=1)
    night.point(1, "seer")
    night.hear("end.village")
    assert night.verdict["winners"] == [1, 2, 4]


def test_a_pause_blanks_everything_and_the_call_is_repeated_with_its_answer(night):
    night.hear_out("seer.wake")
    night.look("c2")
    night.tap("table")
    assert (night.said[-1], night.lamps) == ("Paused. Hands off the cards.", {})
    assert "cards" not in night.shows
    night.tap("table")
    night.hear("night.resume")
    night.hear_out("seer.wake")
    assert night.shows["cards"] == ({"label": "Centre 2", "role": "tanner"},)
    night.look("c1")
    night.hear("night.dawn")
    assert night.night == ["3 views c2 c1"]


def test_a_pause_does_not_skip_straightening_the_cards(night):
    night.hear("night.straighten")
    night.menu("resume")
    night.hear("night.dawn")
    assert night.lines[-3:-1] == ["night.resume", "night.straighten"]


def test_the_insomniac_is_shown_the_card_that_really_lies_there(evening):
    evening.deal("insomniac robber werewolf", "villager tanner hunter")
    evening.hear("insomniac.wake")
    evening.tap("table")
    evening.swap(1, 3)
    evening.tap("table")
    evening.hear_out("insomniac.wake")
    assert evening.shows["cards"][0]["role"] == "werewolf"


def test_cards_that_move_while_the_power_is_off_are_followed(night):
    night.hear("robber.wake")
    night.do("fault power-cut, put 1 robber, put 2 werewolf.1")
    night.hear("resume.offer")
    night.hold(1)
    night.hear("night.dawn")
    assert night.night == ["2 robs 1"]


def test_the_doppelganger_becomes_what_the_screen_shows(evening):
    evening.deal("doppelganger robber werewolf", "villager tanner hunter")
    evening.hear_out("doppelganger.wake")
    evening.look(2)
    assert evening.shows["cards"][0]["role"] == "robber"
    evening.hear("doppelganger.act")
    evening.swap(1, 3)
    evening.hear("night.dawn")
    assert evening.night == ["1 copies 2", "1 robs 3"]


def test_a_slip_in_a_call_without_a_card_goes_under_the_latest_that_has_one(evening):
    evening.deal("doppelganger minion werewolf", "villager tanner hunter")
    evening.hear("doppelganger-minion.wake")
    evening.swap(2, 3)
    evening.hear("night.dawn")
    assert evening.night == ["slip 2 3 during doppelganger"]


def test_a_drunk_who_leaves_the_cards_alone_stays_the_drunk(evening):
    evening.deal("drunk seer werewolf", "villager tanner hunter")
    evening.hear("night.dawn")
    assert evening.night == ["1 passes"]
