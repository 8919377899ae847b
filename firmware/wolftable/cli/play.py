"""`wolftable play`: the real table."""

import click


@click.command()
@click.option("--emulated", is_flag=True, help="Run on emulated chips, with nobody at the table.")
def play(emulated: bool) -> None:
    """Run the table, until its button is held for four seconds."""
    from wolftable.app.startup import running
    from wolftable.scenes.evening import evening

    with running(emulated) as run:
        run.perform(evening(run.table))
        if not run.is_stopping:
            run.panel.close()
            run.board.shut_down()
