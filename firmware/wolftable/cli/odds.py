"""`wolftable odds`: how often each team wins with a deck, when bots play it."""

import json
import sys
from random import Random

import click

from wolftable.core.deck_names import named_deck
from wolftable_engine.bots.odds import WinRate, chances, endings, quick_count
from wolftable_engine.deal import Variant
from wolftable_engine.facts import PublicFacts, public_facts
from wolftable_engine.roles import Team

MOST_GAMES = 100_000


@click.command()
@click.argument("deck")
@click.option(
    "--games",
    type=click.IntRange(1, MOST_GAMES),
    metavar="N",
    help="How many games to play. By default, as many as take a few seconds.",
)
@click.option(
    "--game",
    type=click.Choice([str(rules) for rules in Variant], case_sensitive=False),
    help="The game that is meant, for roles that suit both.",
)
@click.option("--seed", default=1, metavar="N", help="Another seed plays other games.")
@click.option("--json", "as_json", is_flag=True, help="Print the odds as JSON instead.")
def odds(deck: str, games: int | None, game: str | None, seed: int, as_json: bool) -> None:
    """Have bots play a deck many times, and print each team's chances.

    DECK is a suggested deck, such as one-night-5 or classic-9, or roles joined by commas.
    """
    public = public_facts(*named_deck(deck, Variant(game) if game else None))
    games = games or quick_count(public)
    with click.progressbar(
        endings(public, games, Random(seed)),
        length=games,
        label="Playing",
        file=sys.stderr,
        hidden=not sys.stderr.isatty(),
    ) as played:
        teams = chances(public, played)
    click.echo(_json(public, games, seed, teams) if as_json else _table(public, games, teams))


def _table(public: PublicFacts, games: int, teams: dict[Team, WinRate]) -> str:
    cards = (f"{n} {role}" if n > 1 else role for role, n in public.copies.items())
    rows = (f"{t:<9}{c.rate:>7.1%} +/- {100 * c.margin:.1f}" for t, c in teams.items())
    return "\n".join(
        [
            f"{public.game}, {public.players} players: {', '.join(cards)}",
            "",
            *rows,
            "",
            f"Wins in {games:,} game{'s' * (games > 1)}, with 95% margins. "
            "These are bots' odds: people play differently.",
        ]
    )


def _json(public: PublicFacts, games: int, seed: int, teams: dict[Team, WinRate]) -> str:
    figures = {
        team: {
            "wins": rate.wins,
            "rate": round(rate.rate, 4),
            "margin": round(rate.margin, 4),
        }
        for team, rate in teams.items()
    }
    deck = {"game": public.game, "players": public.players, "deck": public.deck}
    return json.dumps({**deck, "games": games, "seed": seed, "teams": figures})
