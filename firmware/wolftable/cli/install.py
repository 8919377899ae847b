"""`wolftable install`: a Pi that starts the table at power-on."""

from pathlib import Path

import click

from wolftable.tools.install.plan import plan_install, plan_undo
from wolftable.tools.install.steps import take
from wolftable.tools.install.system import copy_at, this_pi


@click.command()
@click.option("--dry-run", is_flag=True, help="Say what would change, and change nothing.")
@click.option("--undo", is_flag=True, help="Take it all back. Settings, cards and games stay.")
@click.option(
    "--root",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Work on a copy of a system's files, and run nothing.",
)
@click.option("--user", metavar="NAME", help="Who runs the table. By default, who called sudo.")
def install(dry_run: bool, undo: bool, root: Path | None, user: str | None) -> None:
    """Set up a Raspberry Pi to start the table at power-on."""
    system = this_pi() if root is None else copy_at(root)
    plan = plan_undo(system) if undo else plan_install(system, user)
    for step in plan.steps:
        if not dry_run:
            take(step, system)
        if step.told:
            click.echo(f"{'Would' if dry_run else '-'} {step.told}")
    for note in plan.notes:
        click.echo(f"Note: {note}")
    if not plan.steps:
        click.echo("There is nothing to undo." if undo else "Everything is already in place.")
    elif dry_run:
        click.echo("Nothing was changed.")
    else:
        click.echo("Done." if root else "Done. To finish, restart the Pi: sudo reboot")
