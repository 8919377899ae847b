from dataclasses import replace
from random import Random
from textwrap import dedent

import pytest

from support.random_games import random_record
from support.records import classic, one_night, played
from wolftable_engine.deal import Variant
from wolftable_engine.records import read_record, replay
from wolftable_engine.story import tell
from wolftable_seeds import worked_games


def test_a_night_of_robbery_is_told_from_the_deal_to_the_winners():
    cards = "werewolf robber seer  villager tanner werewolf"
    night = "1 views c2, 2 robs 1, 3 views 1"
    game = played(one_night(cards, night, "1 votes 2, 2 passes, 3 votes 2", "lone_wolf"))
    assert tell(game) == dedent("""\
        A game of One Night for 3 players (options: lone wolf)

        The deal
          Seat 1  werewolf
          Seat 2  robber
          Seat 3  seer
          In the centre: villager, tanner and werewolf.

        The night
          Seat 1, a werewolf, woke and found no other werewolf.
          Then seat 1 looked at the second centre card and saw the tanner.
          Seat 3, the seer, looked at seat 1's card and saw a werewolf.
          Seat 2, the robber, robbed seat 1, and came away with a werewolf.

        By dawn
          Seat 1 held the robber.
          Seat 2 held a werewolf.

        The vote
          Seats 1 and 3 pointed at seat 2.
          Seat 2 pointed at nobody.
          Seat 2, holding a werewolf, was lynched.

        The village wins: seats 1 and 3.""")


def test_a_classic_day_counts_hands_against_those_still_alive():
    cards = "werewolf cupid seer villager villager villager villager villager"
    day = "4 accuses 1, 5 leaves, 1 accuses 3, 2 seconds, hands 1 2, 3 accuses 1"
    story = tell(played(classic(cards, "2 binds 5 6, wolves kill 7", day)))
    assert story.splitlines()[-9:] == [
        "  Seat 7, a villager, was found dead.",
        "  Seat 4 accused seat 1, but nobody seconded.",
        "  Seat 5, a villager, had to go home.",
        "  Seat 6, a villager, died of a broken heart.",
        "  Seat 1 accused seat 3, and seat 2 seconded.",
        "  Hands raised: 2 of 5 (seats 1 and 2). Too few: the accused went free.",
        "  Seat 3 accused seat 1.",
        "",
        "The game is not finished.",
    ]


@pytest.mark.parametrize("rules", Variant)
def test_every_story_tells_each_death_once_and_has_words_for_every_move(rules):
    rng = Random(17)
    fates = ("go home.", "lynched.", "shot.", "fright.", "found dead.", "broken heart.")
    for players in [4, 6, 8, 10] * 20:
        game = replay(random_record(rules, players, rng, slips=True))
        story = tell(game)
        told = [int(line.split()[1][:-1]) for line in story.splitlines() if line.endswith(fates)]
        assert told == [death.seat for death in game.deaths]
        assert story.isascii()
        assert "made the move" not in story


def test_names_cannot_command_the_terminal_and_namesakes_are_told_apart():
    record = read_record(worked_games()["one-night-no-wolves"])
    names = ("\x1b[2J\u202eAnn\n", "Bo", "Bo", " ")
    story = tell(replay(replace(record, deal=replace(record.deal, names=names))))
    assert story.endswith("The village wins: ?[2J?Ann, Bo (seat 2), Bo (seat 3) and seat 4.")
