"""`wolftable play`: the real table."""

import logging
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, TextIO

import click

if TYPE_CHECKING:
    from wolftable.app.startup import Running
    from wolftable.hardware.board import Board
    from wolftable.storage.home import Home
    from wolftable.storage.settings import SettingsFile


@click.command()
@click.option("--emulated", is_flag=True, help="Run on emulated chips, with nobody at the table.")
@click.option("--blank", is_flag=True, help="Only switch the lamps, readers and screen off.")
@click.option(
    "--transcript",
    type=click.File("a", encoding="utf-8", lazy=False),
    metavar="FILE",
    help="Add all that is said and shown, secrets too, to this file as JSON lines.",
)
@click.option(
    "--host",
    metavar="ADDRESS",
    help="If phones are allowed, listen only on this IPv4 address. Without it, on all of them.",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="If phones are allowed, the port to serve them on. Without it, a free one is found.",
)
def play(
    emulated: bool, blank: bool, transcript: TextIO | None, host: str | None, port: int | None
) -> None:
    """Run the table, until its button is held for four seconds."""
    if blank:
        _blank(emulated)
    else:
        _play(emulated, transcript, host, port)


def _play(emulated: bool, transcript: TextIO | None, host: str | None, port: int | None) -> None:
    from wolftable.app.optional_phones import Serving
    from wolftable.app.transcript import Transcript
    from wolftable.scenes.evening import evening
    from wolftable.storage.home import find_home

    if host is not None:
        from wolftable.phones.addresses import checked_address

        host = checked_address(host)
    with open_table(emulated) as run:
        run.serving = Serving(find_home(emulated).phones, host, port)
        run.perform(evening(run.table), Transcript(transcript) if transcript else None)
        if not run.is_stopping:
            run.panel.close()
            run.board.shut_down()


def _blank(emulated: bool) -> None:
    """Clears up after a program that was killed, since chips keep what they were last told."""
    from wolftable.hardware.drivers.hardware import Hardware

    with _claim_board(emulated) as (board, settings, _):
        Hardware(board, settings.settings.build).close()


@contextmanager
def open_table(emulated: bool) -> Iterator["Running"]:
    """Starts this computer's table, with its own files, on the Pi's board or an emulated one."""
    from wolftable.app.startup import running

    with _claim_board(emulated) as (board, settings, home), running(board, settings, home) as run:
        yield run


@contextmanager
def _claim_board(emulated: bool) -> Iterator[tuple["Board", "SettingsFile", "Home"]]:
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
    with closing(board), home.claim():
        yield board, settings, home
