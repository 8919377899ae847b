"""`wolftable history`: the games that this table has played."""

import json

import click

from wolftable.storage.home import find_home
from wolftable.storage.journal.history import (
    DamagedJournalError,
    PastGame,
    past_games,
    record_of,
    sound_games,
)

_COUNTING = click.IntRange(1, 2**62)


@click.command()
@click.argument("number", type=_COUNTING, required=False)
@click.option("--last", type=_COUNTING, metavar="N", help="List only the last N games.")
@click.option("--json", "as_json", is_flag=True, help="List the games as JSON.")
@click.option("--emulated", is_flag=True, help="The simulator's games, not the real table's.")
def history(number: int | None, last: int | None, as_json: bool, emulated: bool) -> None:
    """List past games, or print the record of game NUMBER.

    To hear one told: wolftable history 12 | wolftable replay -
    """
    path = find_home(emulated).games
    if number:
        click.echo(record_of(path, number).encode(), nl=False)
        return
    try:
        _show(past_games(path, last), as_json)
    except DamagedJournalError:
        if games := sound_games(path, last):
            _show(games, as_json)
        raise


def _show(games: list[PastGame], as_json: bool) -> None:
    if as_json:
        click.echo(json.dumps([game._asdict() for game in games]))
    else:
        click.echo("\n".join(map(_row, games)) or "No games yet.")


def _row(game: PastGame) -> str:
    outcome = f"won by {' and '.join(game.teams) or 'nobody'}" if game.finished else "unfinished"
    when = game.date[:16].replace("T", " ")
    return f"{game.number:>5}  {when}  {game.game:<9}  {game.players:>2} players  {outcome}"
