"""What the table says of its readers while nobody's eyes are closed, on chips."""

import pytest

from wolftable.storage.settings import InputMode, Pace
from wolftable.storage.taught_cards import TaughtCards
from wolftable_engine.deal import Variant
from wolftable_wiring.build import full

CARDS = "seer robber werewolf", "villager werewolf villager"


def troubles(evening):
    said = ((each["phase"], each["line"]["id"]) for each in evening.trace if "line" in each)
    return [(phase, id) for phase, id in said if id.startswith("trouble")]


@pytest.fixture
def with_buttons(set_table):
    evening = set_table(chips=True, build=full(6), pace=Pace.BRISK, moves=InputMode.BUTTONS)
    evening.deal(*CARDS)
    return evening


def test_a_reader_that_fails_in_a_night_with_buttons_is_named_by_day(with_buttons):
    with_buttons.hear("seer.wake")
    with_buttons.do("fault reader-absent:2")
    with_buttons.hear("trouble.reader-absent", pods=[2])
    assert troubles(with_buttons) == [("day", "trouble.reader-absent")]


def test_a_reader_that_fails_later_is_named_once_at_the_end(with_buttons):
    with_buttons.call_vote([1, 2])
    with_buttons.do("fault reader-absent:2")
    with_buttons.vote({1: 3, 2: 3, 3: 1})
    with_buttons.hear_out("end.next")
    with_buttons.wait(5)
    assert troubles(with_buttons) == [("end", "trouble.reader-absent")]


def test_a_reader_that_fails_in_a_classic_night_is_named_by_day(set_table):
    evening = set_table(chips=True, build=full(5), pace=Pace.BRISK, game=Variant.CLASSIC)
    evening.deal("werewolf seer villager villager villager")
    evening.hear_out("werewolf.wake")
    evening.do("fault reader-absent:4")
    evening.point(1, 3)
    evening.hear("trouble.reader-absent", pods=[4])
    assert troubles(evening) == [("day", "trouble.reader-absent")]


@pytest.mark.parametrize(
    "offer", ["fault not-a-card:2", "put 2 phone, wait 0.4, lift 2", "put 2 bank-card"]
)
def test_the_lobby_says_at_once_why_a_phone_is_no_card(set_table, offer):
    evening = set_table(chips=True, build=full(6))
    evening.do(f"wait 1, {offer}")
    evening.hear("trouble.not-a-card", patience=1, pods=[2])
    evening.wait(0.5)
    assert evening.shows["text"] == "Pod 2. A phone or a bank card. Use a card with a sticker."
    evening.wait(10)
    assert troubles(evening) == [("lobby", "trouble.not-a-card")]


def test_a_lesson_explains_a_phone_and_goes_on(set_table):
    evening = set_table(chips=True, build=full(6), cards=TaughtCards(None))
    evening.hear_out("teach.ask")
    evening.do("fault not-a-card:2")
    evening.hear_out("trouble.not-a-card", pods=[2])
    evening.do("mend not-a-card:2, put 2 stranger, wait 1")
    assert len(evening.table.storage.cards) == 1


def test_a_phone_in_place_of_a_lifted_card_is_not_spoken_of_in_the_game(set_table):
    evening = set_table(chips=True, build=full(6), pace=Pace.BRISK)
    evening.deal(*CARDS)
    evening.hear("seer.wake")
    evening.do("lift 2, fault not-a-card:2")
    evening.hear_out("night.dawn")
    evening.wait(10)
    assert troubles(evening) == []
