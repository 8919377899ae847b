"""How long a night with cards lasts from dusk to dawn, averaged over the draws for grace."""

from statistics import mean

from harness import on_all_cores
from support.rehearsing import rehearse
from wolftable.core.deck_names import named_deck
from wolftable.storage.settings import Pace
from wolftable_engine.deal import Deal, Option
from wolftable_engine.moves import Move, Verb
from wolftable_engine.records import Record, Round

DRAWS = 200
NIGHTS = (
    ("one-night-5", (), Pace.NORMAL, 85),
    ("one-night-5", (), Pace.BRISK, 60),
    ("one-night-10", (), Pace.NORMAL, 200),
    ("one-night-10", (), Pace.BRISK, 140),
    ("one-night-10", (Option.LONE_WOLF,), Pace.NORMAL, 200),
    ("one-night-10", (Option.LONE_WOLF,), Pace.BRISK, 140),
)


def seconds(name, options, pace, seed):
    game, deck = named_deck(name)
    deal = Deal(game, deck[:-3], deck[-3:], frozenset(options))
    owed = [Move(seat, Verb.PASSES) for seat, role in enumerate(deal.seats, 1) if role == "drunk"]
    played = rehearse(Record(deal, (Round(tuple(owed)),)), seed=seed, pace=pace)
    return played.during("day", "say")[0]["t"] - played.during("night", "say")[0]["t"]


if __name__ == "__main__":
    for name, options, pace, limit in NIGHTS:
        nights = on_all_cores(seconds, [(name, options, pace, seed) for seed in range(DRAWS)])
        print(f"{' '.join((name, *options)):24} {pace:7} {mean(nights):6.1f} s  (at most {limit})")
