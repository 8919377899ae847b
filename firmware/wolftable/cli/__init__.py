"""The command line. Each command lives in the module of its name, and loads only when it is run."""

import importlib
import sys

import click

from wolftable.core.errors import TableError

COMMANDS = (
    "simulate",
    "play",
    "replay",
    "rehearse",
    "odds",
    "history",
    "doctor",
    "cards",
    "wiring",
    "install",
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = importlib.import_module(f"{__name__}.{cmd_name}")
        command: click.Command = getattr(module, cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except TableError as error:
            click.echo(error, err=True)
            sys.exit(error.exit_status)


@click.group(
    "wolftable",
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="wolftable")
@click.pass_context
def main(context: click.Context) -> None:
    """A table that moderates Werewolf. With no command, opens the simulator."""
    if context.invoked_subcommand is None:
        from wolftable.cli.simulate import simulate

        context.invoke(simulate)
