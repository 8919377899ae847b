"""`wolftable replay`: a recorded game, told again."""

import click

from wolftable.record_file import load_record, print_game
from wolftable_engine import records


@click.command()
@click.argument("record", type=click.Path(readable=False, allow_dash=True))
@click.option("--json", "as_json", is_flag=True, help="Print the verdict as JSON instead.")
def replay(record: str, as_json: bool) -> None:
    """Tell a recorded game as a story.

    RECORD is a game record's file, or - for standard input.
    """
    print_game(records.replay(load_record(record)), as_json)
