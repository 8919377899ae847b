"""What a good host does besides the rules: gives time, explains, and does not drone."""

import pytest

from wolftable.output.voice.lines import Announcer, line
from wolftable.storage.settings import InputMode, Pace
from wolftable_engine.deal import Option, Variant
from wolftable_engine.decks import box

SEATS, CENTER = "werewolf robber seer", "villager tanner werewolf"
VILLAGE = "werewolf villager villager villager healer magician villager"


def menu_items(evening):
    evening.tap("table")
    evening.wait(0.6)
    items = []
    while (item := evening.shows["choice"]) not in items:
        items.append(item)
        evening.tap(1)
    evening.tap("table")
    return items


def explained(evening):
    return [id.removeprefix("explain.") for id in evening.lines if id.startswith("explain.")]


def kill(evening, seat):
    evening.hear_out("werewolf.wake")
    evening.point(1, seat)
    evening.hear_out("morning.talk")


def test_a_minute_added_to_one_nights_day_outlasts_a_pause_and_a_power_cut(set_table):
    evening = set_table(day_minutes=1)
    evening.deal(SEATS, CENTER)
    evening.hear("night.dawn")
    evening.wait(40)
    evening.menu("add-minute", "resume")
    evening.hear_out("day.resume")
    assert evening.shows["seconds"] == pytest.approx(80, abs=1)
    evening.cut_power_and_carry_on()
    assert evening.shows["seconds"] == pytest.approx(80, abs=1)
    evening.wait(75)
    assert "day.time-up" not in evening.lines
    evening.hear("day.time-up", patience=8)


def test_a_classic_day_that_has_run_over_gets_a_whole_minute_and_the_next_day_none(set_table):
    evening = set_table(game=Variant.CLASSIC, classic_day_minutes=2)
    evening.deal(VILLAGE)
    kill(evening, 7)
    evening.hear("trial.time-up")
    evening.wait(100)
    evening.menu("add-minute")
    evening.cut_power_and_carry_on()
    assert evening.shows["seconds"] == pytest.approx(60, abs=1)
    evening.hold(2)
    evening.point(2, 3)
    evening.hear("trial.who-seconds")
    evening.hold(4)
    evening.hear("trial.hands")
    evening.wait(1)
    evening.press([1, 2, 4, 5], 7)
    evening.hear("morning.talk")
    evening.wait(0.1)
    assert evening.shows["seconds"] == 120


def test_a_minute_is_offered_only_while_a_clock_runs_and_after_the_released_items(set_table):
    released = ["resume", "again", "volume", "leave", "move", "end"]
    evening = set_table()
    evening.deal(SEATS, CENTER)
    evening.hear("seer.wake")
    assert menu_items(evening) == [*released, "explain"]
    evening.hear_out("night.dawn")
    assert menu_items(evening) == [*released, "add-minute", "explain"]
    evening.wait(2)
    evening.hold(1, 2, 3)
    evening.hear("vote.ask")
    assert "add-minute" not in menu_items(evening)

    no_clock = set_table(game=Variant.CLASSIC)
    no_clock.deal(VILLAGE)
    kill(no_clock, 7)
    assert "add-minute" not in menu_items(no_clock)


def test_the_pause_explains_each_role_once_and_alike_for_any_deal(set_table):
    def told(seats, center):
        evening = set_table()
        evening.deal(seats, center)
        evening.hear_out("night.dawn")
        start = len(evening.trace)
        evening.menu("explain")
        evening.wait(90)
        assert explained(evening) == ["werewolf", "seer", "robber", "tanner", "villager"]
        assert evening.shows["choice"] == "resume"
        return evening.trace[start:]

    assert told(SEATS, CENTER) == told("tanner villager werewolf", "werewolf seer robber")


def test_a_tap_skips_a_role_and_a_hold_skips_them_all(evening):
    evening.lay(SEATS, CENTER)
    evening.menu("explain")
    evening.wait(0.6)
    evening.tap(2)
    evening.hold(3)
    assert (explained(evening), evening.shows["id"]) == (["werewolf", "seer"], "menu")
    assert evening.table.quiet_from <= evening.table.now


def test_the_lobby_explains_the_suggested_deck_but_never_part_of_a_deal(evening):
    evening.wait(1)
    assert "explain" not in menu_items(evening)
    evening.tap(1, 2, 3)
    evening.menu("explain")
    evening.wait(90)
    assert explained(evening) == ["werewolf", "seer", "robber", "troublemaker", "villager"]
    evening.tap("table")
    evening.lay(SEATS)
    assert "explain" not in menu_items(evening)


@pytest.mark.parametrize(
    ("option", "words"),
    [
        (Option.LONE_WOLF, "one centre card"),
        (Option.PEACEFUL_FIRST_NIGHT, "peaceful"),
        (Option.SELF_HEAL, "may protect yourself"),
        (Option.EVIL_MAGICIAN, "win with the werewolves"),
    ],
)
def test_the_explanation_tells_of_an_option_only_while_it_is_on(set_table, option, words):
    def told(options):
        is_one_night = option is Option.LONE_WOLF
        game = Variant.ONE_NIGHT if is_one_night else Variant.CLASSIC
        evening = set_table(game=game, options=frozenset(options))
        evening.lay(*((SEATS, CENTER) if is_one_night else (VILLAGE,)))
        evening.menu("explain")
        evening.wait(90)
        return " ".join(evening.said)

    assert words in told({option})
    assert words not in told(set(Option) - {option})


@pytest.mark.parametrize("game", Variant)
def test_every_role_has_an_explanation(game):
    announcer = Announcer(Pace.BRISK, InputMode.BUTTONS)
    for role in box(game):
        assert role.replace("-", " ") in announcer.template(line(f"explain.{role}").worded(game))


def test_the_dead_are_told_once_to_keep_silent_and_no_two_nights_open_alike(set_table):
    evening = set_table(game=Variant.CLASSIC)
    evening.deal(VILLAGE)
    kill(evening, 7)
    assert evening.lines[-3:] == ["morning.died", "morning.keep-silent", "morning.talk"]
    evening.hold(2)
    evening.point(2, 3)
    evening.hear("trial.who-seconds")
    evening.hold(4)
    evening.hear("trial.hands")
    evening.wait(1)
    evening.press([1, 2, 4, 5], 7)
    kill(evening, 6)
    assert evening.lines.count("morning.keep-silent") == 1
    for id in ("night.dusk", "night.dawn", "morning.talk"):
        first, second = (
            text for said, text in zip(evening.lines, evening.said, strict=True) if said == id
        )
        assert first != second


def test_one_who_goes_home_is_not_told_to_keep_silent(set_table):
    evening = set_table(game=Variant.CLASSIC)
    evening.deal(VILLAGE)
    kill(evening, "nobody")
    evening.menu("leave", 7, "resume")
    evening.hear("day.left")
    evening.wait(20)
    assert "morning.keep-silent" not in evening.lines


def test_the_wordings_go_by_the_seed_and_never_by_the_deal(set_table):
    def said(seed, seats=SEATS, center=CENTER):
        evening = set_table(seed=seed)
        evening.deal(seats, center)
        evening.hear("day.talk")
        return tuple(evening.said)

    evenings = [said(seed) for seed in range(4)]
    assert len(set(evenings)) > 1
    swapped = [said(seed, "tanner villager werewolf", "werewolf seer robber") for seed in range(4)]
    assert swapped == evenings
