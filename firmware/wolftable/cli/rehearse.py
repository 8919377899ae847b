"""`wolftable rehearse`: a record, or a list of acts, on the emulated table."""

import json
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import click

from wolftable.errors import InputError, TableError
from wolftable.settings.values import Moves, Pace, Settings
from wolftable_wiring.build import USUAL

if TYPE_CHECKING:
    from wolftable.hands.hands import Happening
    from wolftable.rehearsal.stage import Stage


def _one_of(*names: str) -> click.Choice[str]:
    return click.Choice([str(name) for name in names], case_sensitive=False)


@click.command()
@click.argument("path", metavar="[RECORD]", required=False)
@click.option("--acts", metavar="FILE", help="Do these acts instead, and print the trace.")
@click.option("--json", "as_json", is_flag=True, help="Print the verdict, not the story.")
@click.option("--build", type=_one_of(*USUAL), default="full", show_default=True)
@click.option("--moves", type=_one_of(*Moves), default="cards", show_default=True)
@click.option("--pace", type=_one_of(*Pace), default="normal", show_default=True)
@click.option("--seed", type=int, default=0, help="For the table's own random draws.")
@click.option(
    "--fault", "faults", metavar="NAME[:POD]@SECONDS", multiple=True, help="Break a part."
)
@click.option("--trace", metavar="FILE", help="Write all that happens, as lines of JSON.")
def rehearse(
    path: str | None,
    acts: str | None,
    as_json: bool,
    build: str,
    moves: str,
    pace: str,
    seed: int,
    faults: tuple[str, ...],
    trace: str | None,
) -> None:
    """Act a RECORD out on the emulated table, as fast as the computer goes."""
    from wolftable.record_file import load_record, print_game
    from wolftable.rehearsal import performance, prompting
    from wolftable_engine.records import replay

    settings = Settings(pace=Pace(pace), moves=Moves(moves), build=USUAL[build]())
    if path is not None and acts is None:
        record = load_record(path)
        settings = replace(settings, options=record.deal.options)
        performance.check_playable(record, settings)
        _refuse_to_overwrite(path, trace)
        with _staged(settings, seed, faults, trace) as (stage, games):
            performance.act_out(stage, settings, record)
            game = replay(performance.written_record(games))
        print_game(game, as_json)
        if not performance.ends_alike(game.verdict(), replay(record).verdict()):
            raise TableError("The table's game ended otherwise than the record does.")
    elif acts is not None and path is None:
        piped = acts == "-"
        wiring = settings.build
        steps = (
            prompting.piped_acts(wiring) if piped else prompting.acts_in_file(Path(acts), wiring)
        )
        _refuse_to_overwrite(acts, trace)
        with _staged(settings, seed, faults, trace) as (stage, _):
            stage.trace.listeners.append(_print)
            prompting.perform(stage, steps, _print if piped else None)
    else:
        raise InputError("Give either a RECORD or --acts FILE. See `wolftable rehearse --help`.")


def _print(happening: "Happening") -> None:
    click.echo(json.dumps(happening))


def _refuse_to_overwrite(source: str, trace: str | None) -> None:
    if trace and source != "-" and Path(trace).exists() and Path(trace).samefile(source):
        raise InputError(f"The trace would overwrite {source}. Give --trace another file.")


@contextmanager
def _staged(
    settings: Settings, seed: int, faults: tuple[str, ...], trace: str | None
) -> Iterator[tuple["Stage", Path]]:
    """A table of its own, whose games are kept nowhere."""
    from wolftable.rehearsal.bench import ChipBench
    from wolftable.rehearsal.prompting import timed_fault
    from wolftable.rehearsal.stage import Stage
    from wolftable.settings import SettingsFile

    strikes = [timed_fault(fault, settings.build) for fault in faults]
    with ExitStack() as stack:
        games = Path(stack.enter_context(TemporaryDirectory())) / "games.sqlite"
        stage = Stage(ChipBench(settings.build, seed), SettingsFile(None, settings), games, seed)
        if trace:
            stage.trace.listeners.append(stack.enter_context(_trace_file(trace)))
        for moment, strike in strikes:
            stage.plan(moment, strike)
        yield stack.enter_context(closing(stage)), games


@contextmanager
def _trace_file(name: str) -> Iterator[Callable[["Happening"], None]]:
    try:
        with Path(name).open("w", encoding="utf-8") as file:
            yield lambda happening: print(json.dumps(happening), file=file)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"The trace cannot be written to {name}: {error.strerror}.") from None
