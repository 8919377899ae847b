import pytest

from wolftable.output.lamps.patterns import Pattern
from wolftable.storage.settings import InputMode
from wolftable_engine.deal import Variant


@pytest.fixture
def evening(set_table):
    return set_table(moves=InputMode.BUTTONS)


@pytest.fixture
def classic(set_table):
    return set_table(game=Variant.CLASSIC)


def stops_of(evening, button):
    evening.wait(0.6)
    stops = []
    while evening.shows["choice"] not in stops:
        stops.append(evening.shows["choice"])
        evening.tap(button)
    return stops


def from_first(stops, first):
    return stops[stops.index(first) :] + stops[: stops.index(first)]


def test_the_pointer_goes_clockwise_then_to_the_centre_then_to_nobody(evening):
    evening.deal("werewolf seer robber", "villager tanner hunter")
    evening.hear_out("seer.wake")
    assert from_first(stops_of(evening, 2), "1") == ["1", "3", "c1", "c2", "c3", "nobody"]


def test_the_pointer_starts_at_random(set_table):
    def start(seed):
        evening = set_table(moves=InputMode.BUTTONS, seed=seed)
        evening.deal("seer villager hunter", "villager tanner villager")
        evening.hear_out("seer.wake")
        return evening.shows["choice"]

    assert len({start(seed) for seed in range(12)}) > 3


def test_only_the_buttons_of_whoever_may_act_count(evening):
    evening.deal("werewolf seer robber", "villager tanner hunter")
    evening.hear_out("robber.wake")
    before = evening.shows["choice"], evening.lamps
    evening.tap(1, 2)
    evening.do("press 1, press 2, wait 2")
    assert (evening.shows["choice"], evening.lamps) == before
    evening.hear("night.dawn")
    assert evening.night == []


def test_a_sleeper_who_leans_on_the_button_into_their_call_chooses_nothing(evening):
    evening.deal("werewolf seer robber", "villager tanner hunter")
    evening.hear("seer.sleep")
    evening.do("press 3")
    evening.hear("night.dawn")
    assert evening.night == []


def test_cover_taps_do_nothing_until_wake_up_has_been_said(evening):
    evening.deal("werewolf seer robber", "villager tanner hunter")
    evening.hear("seer.wake")
    evening.do("wait 0.6, press 2, wait 0.3")
    assert evening.lamps == {}
    evening.hear("night.dawn")
    assert evening.night == []


def test_an_idle_drunk_is_given_a_centre_card(evening):
    evening.deal("drunk seer werewolf", "villager tanner hunter")
    evening.hear_out("drunk.wake")
    assert sorted(stops_of(evening, 1)) == ["c1", "c2", "c3"]
    evening.hear("night.dawn")
    assert evening.night[0].startswith("1 takes c")


def test_a_half_made_choice_gets_one_grace_and_is_then_dropped(evening):
    evening.deal("troublemaker seer werewolf", "villager tanner hunter")
    asked = evening.hear("troublemaker.swap")
    evening.point(1, 2)
    window = evening.hear("troublemaker.sleep")["t"] - asked["t"] - asked["seconds"]
    assert window == pytest.approx(8 + 3 + 2)
    assert "Troublemaker. Time is up" in [
        each.get("shows", {}).get("text") for each in evening.trace
    ]
    evening.hear("night.dawn")
    assert evening.night == []


def test_an_answer_at_the_last_moment_is_still_shown_for_two_seconds(evening):
    evening.deal("robber seer werewolf", "villager tanner hunter")
    asked = evening.hear("robber.rob")
    while evening.now < asked["t"] + asked["seconds"] + 9 or evening.shows["choice"] == "nobody":
        evening.tap(1)
    evening.press([1], 0.7)
    shown = next(each["t"] for each in evening.trace if each.get("shows", {}).get("cards"))
    assert evening.hear("robber.sleep")["t"] - shown >= 2


def test_choosing_at_the_last_moment_makes_the_call_no_longer(set_table):
    def length_of_call(seconds_late):
        evening = set_table(moves=InputMode.BUTTONS)
        evening.deal("robber seer werewolf", "villager tanner hunter")
        asked = evening.hear("robber.rob")
        evening.wait(1)
        while evening.shows["choice"] != "2":
            evening.tap(1)
        evening.wait(max(0, asked["t"] + asked["seconds"] + seconds_late - evening.now))
        evening.press([1], 0.7)
        assert evening.shows["cards"]
        return evening.hear("robber.sleep")["t"] - asked["t"]

    assert length_of_call(7.3) == length_of_call(0)


def test_no_line_speaks_of_moving_cards(evening):
    evening.deal("doppelganger robber troublemaker drunk", "insomniac seer werewolf")
    evening.hear("night.dawn")
    night = " ".join(
        each["say"] for each in evening.trace if each["phase"] == "night" and "say" in each
    )
    assert "tapping" in night
    assert not [
        word for word in ("lift", "straighten", "back", "swap your") if word in night.lower()
    ]


def test_the_minion_sees_the_werewolves_lamps(evening):
    evening.deal("werewolf minion seer werewolf", "villager tanner hunter")
    evening.hear_out("minion.wake")
    assert evening.lamps == {1: Pattern.POINTED_OUT, 2: Pattern.AWAKE, 4: Pattern.POINTED_OUT}


def test_the_screen_turns_toward_whoever_is_awake(evening):
    evening.deal("seer villager villager villager hunter tanner robber", "werewolf minion drunk")
    evening.hear_out("seer.wake")
    assert not evening.shows["turned"]
    evening.hear_out("robber.wake")
    assert evening.shows["turned"]


def test_wolves_share_one_pointer_and_pressing_together_moves_it_once(classic):
    classic.deal("werewolf werewolf villager villager villager")
    classic.hear_out("werewolf.wake")
    order = ["3", "4", "5", "nobody"]
    before = classic.shows["choice"]
    classic.tap(1, 2)
    assert classic.shows["choice"] == from_first(order, before)[1]
    while classic.shows["choice"] != "4":
        classic.tap(1)
    classic.press([2], 0.8)
    assert classic.hear("morning.died")["line"]["args"] == {"seats": [4]}


def test_a_hold_is_void_if_a_partner_moves_the_pointer_meanwhile(classic):
    classic.deal("werewolf werewolf villager villager villager")
    classic.hear_out("werewolf.wake")
    classic.do("press 1, wait 0.2, press 2, wait 0.1, release 2, wait 1, release 1")
    assert classic.shows["choice"] is not None


def test_a_peeking_girl_learns_nothing_from_lamps_or_screen(set_table):
    def seen(seats, wolf):
        evening = set_table(game=Variant.CLASSIC)
        evening.deal(seats)
        first = len(evening.trace)
        evening.hear_out("werewolf.wake")
        assert sorted(stops_of(evening, wolf)) == [*"1234567", "nobody"]
        evening.point(wolf, 3)
        evening.hear_out("werewolf.catch")
        assert evening.shows["choice"] == "nobody"
        evening.hear("werewolf.sleep")
        return [each for each in evening.trace[first:] if "act" not in each]

    assert seen("werewolf little-girl villager villager villager werewolf villager", 1) == seen(
        "villager little-girl villager werewolf villager villager werewolf", 7
    )


def test_with_the_girl_about_the_pointer_stops_at_a_wolf_but_cannot_take_him(classic):
    classic.deal("werewolf little-girl villager werewolf villager")
    classic.hear_out("werewolf.wake")
    classic.point(1, 4)
    classic.hear("morning.nobody")
    assert classic.night == ["wolves pass"]


@pytest.mark.parametrize(("asked", "thumb"), [(1, True), (3, False)])
def test_the_seer_gets_a_thumb(classic, asked, thumb):
    classic.deal("werewolf seer villager villager")
    classic.hear_out("seer.wake")
    classic.point(2, asked)
    assert classic.shows["thumb"] is thumb


def test_without_the_screen_the_night_goes_dark_and_waits_for_it(evening):
    evening.deal("werewolf seer robber", "villager tanner hunter")
    evening.hear_out("seer.wake")
    evening.do("fault oled-no-ack")
    evening.hear("trouble.no-screen")
    evening.wait(60)
    assert (evening.lines[-1], evening.lamps) == ("trouble.no-screen", {})
    evening.do("mend oled-no-ack")
    evening.hear("seer.wake", patience=20)
