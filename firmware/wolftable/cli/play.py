"""`wolftable play`: the real table."""

import logging
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from wolftable.app.startup import Running


@click.command()
@click.option("--emulated", is_flag=True, help="Run on emulated chips, with nobody at the table.")
def play(emulated: bool) -> None:
    """Run the table, until its button is held for four seconds."""
    from wolftable.scenes.evening import evening

    with open_table(emulated) as run:
        run.perform(evening(run.table))
        if not run.is_stopping:
            run.panel.close()
            run.board.shut_down()


@contextmanager
def open_table(emulated: bool) -> Iterator["Running"]:
    """Starts this computer's table, with its own files, on the Pi's board or an emulated one."""
    from wolftable.app.startup import running
    from wolftable.storage.home import find_home
    from wolftable.storage.settings import SettingsFile

    logging.basicConfig(level=logging.INFO, format="%(message)s")
    home = find_home(emulated)
    settings = SettingsFile(home.settings)
    if emulated:
        from wolftable.core.clock import WallClock
        from wolftable.sim.emulator import Emulator

        emulator = Emulator(settings.settings.build, clock=WallClock())
        emulator.install_for(emulator.build)
        board = emulator.connect()
    else:
        from wolftable.hardware import pi

        board = pi.open_board()
    # A laptop that cannot play must not gain files, and a second copy must not touch a pin.
    with closing(board), home.claim(), running(board, settings, home) as run:
        yield run
