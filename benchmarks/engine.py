"""How many ten-player games of One Night the engine alone plays in a second of processor time."""

import time
from random import Random

import harness  # noqa: F401
from support.random_games import play_randomly
from wolftable_engine.deal import Deal, Option, Variant
from wolftable_engine.decks import parse_role
from wolftable_engine.game import Game
from wolftable_seeds import decks

PLAYERS = 10
GAMES = 2000
RUNS = 10


def games_a_second() -> float:
    """The best of ten runs with the suggested deck, which has every waking role.

    Each game is shuffled, dealt, played with random moves and given its verdict.
    """
    (suggested,) = (deck for deck in decks() if deck.name == f"one-night-{PLAYERS}")
    deck = [parse_role(role) for role in suggested.roles]
    options = frozenset({Option.LONE_WOLF})
    rng = Random(1)

    def run() -> float:
        began = time.process_time()
        for _ in range(GAMES):
            rng.shuffle(deck)
            game = Game(Deal(Variant.ONE_NIGHT, (*deck[:PLAYERS],), (*deck[PLAYERS:],), options))
            play_randomly(game, rng)
            game.verdict()
        return GAMES / (time.process_time() - began)

    return max(run() for _ in range(RUNS))


if __name__ == "__main__":
    print(f"{games_a_second():,.0f} games a second")
