"""`wolftable doctor`: checks every part, and names the fault, the pod and the wire."""

import json
import logging
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from wolftable.core.errors import InputError, TableError
from wolftable.storage.home import find_home
from wolftable_wiring.build import MOST_PODS, USUAL, Build, BuildKind

if TYPE_CHECKING:
    from wolftable.app.startup import Running
    from wolftable.doctor.evidence import CheckStep
    from wolftable.doctor.report import Report
    from wolftable.hardware.board import Board
    from wolftable.sim.players.builder import Builder
    from wolftable.sim.rehearsal.backend import EmulatedBackend
    from wolftable.storage.settings import SettingsFile


def _report_file(_context: click.Context, _option: click.Parameter, name: str | None) -> str | None:
    if name is None:
        return None
    example = "as in: --report bug.json"
    if not name.strip() or name.startswith("-"):
        raise InputError(f"--report needs a file's name, {example}. Only --json prints the JSON.")
    if name.endswith(("/", os.sep)) or os.path.isdir(name):  # noqa: PTH112 (it never raises)
        raise InputError(f"{name} names a folder. Give --report a file, {example}")
    return name


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object, and ask nothing.")
@click.option("--quick", is_flag=True, help="Only the quiet check that runs at every start.")
@click.option("--emulated", is_flag=True, help="Check emulated chips, with an emulated builder.")
@click.option(
    "--build",
    "kind",
    type=click.Choice(list(USUAL), case_sensitive=False),
    help="Emulate this build, not the one in the settings.",
)
@click.option("--fault", "faults", metavar="NAME[:POD]", multiple=True, help="Emulate a fault.")
@click.option("--swap", metavar="SIGNAL SIGNAL", nargs=2, help="Emulate two swapped wires.")
@click.option("--slow-pi", "is_slow", is_flag=True, help="Emulate a slow Pi.")
@click.option(
    "--report",
    "file",
    metavar="FILE",
    callback=_report_file,
    help="Also write a file for a bug report.",
)
def doctor(
    as_json: bool,
    quick: bool,
    emulated: bool,
    kind: BuildKind | None,
    faults: tuple[str, ...],
    swap: tuple[str, str] | None,
    is_slow: bool,
    file: str | None,
) -> None:
    """Check every part, and name what needs mending."""
    from wolftable.app.startup import running
    from wolftable.doctor.bug_report import write_bug_report
    from wolftable.doctor.diagnosis import check_settings, unavailable
    from wolftable.doctor.findings import found
    from wolftable.doctor.report import Report
    from wolftable.hardware.events import Fault
    from wolftable.sim.players.builder import Builder
    from wolftable.storage.settings import SettingsFile

    def keep(report: Report) -> None:
        if file is not None:
            write_bug_report(Path(file), report, settings.settings, emulated=emulated)

    def publish(report: Report) -> None:
        click.echo(json.dumps(report.as_json()) if as_json else report)
        keep(report)
        if file is not None:
            click.echo(f"Wrote the report to {file}.", err=True)

    home = find_home(emulated)
    settings = SettingsFile(home.settings)
    backend = _backend(settings, kind, faults, swap, is_slow) if emulated else None
    is_emulating = bool(kind or faults or swap or is_slow)
    open_board = backend.emulator.connect if backend else _real_board(is_emulating)
    build = settings.settings.build
    with home.claim(), ExitStack() as stack:
        keep(Report(build, [found(Fault.UNFINISHED)]))  # A bad path is refused before the walk.
        try:
            board = stack.enter_context(closing(open_board()))
            run = stack.enter_context(running(board, settings, None if emulated else home))
        except TableError as error:
            publish(Report(build, [unavailable(str(error)), *check_settings(settings)]))
            sys.exit(1)
        builder = Builder(backend, backend.emulator, build) if backend else None
        report = _check(run, builder, publish, quick=quick, quiet=as_json)
    sys.exit(1 if report.wrong else 0)


def _check(
    run: "Running",
    builder: "Builder | None",
    publish: Callable[["Report"], None],
    *,
    quick: bool,
    quiet: bool,
) -> "Report":
    from wolftable.core.script import race
    from wolftable.doctor.diagnosis import diagnose
    from wolftable.doctor.evidence import Evidence
    from wolftable.doctor.report import Report
    from wolftable.scenes.checkup import check_alone, show_findings, walk_round

    def prompt(step: "CheckStep") -> None:
        if not quiet:
            click.echo(step, err=True)
        if builder:
            builder.read(step)

    table, evidence = run.table, Evidence()
    if is_guided := not quick and (builder is not None or not quiet):
        walk = walk_round(table, evidence, prompt)
        run.perform(race(walk, builder.work()) if builder else walk)
    else:
        run.perform(check_alone(table, evidence, thorough=not quick))
    findings = diagnose(evidence, table.storage.settings)
    publish(report := Report(table.settings.build, findings, evidence.self_test))
    if is_guided:
        run.perform(show_findings(table, findings))
    return report


def _real_board(is_emulating: bool) -> Callable[[], "Board"]:
    """What opens the Pi's board. Refuses flags and computers that it cannot serve."""
    from wolftable.hardware import pi

    if is_emulating:
        raise InputError(
            "--build, --fault, --swap and --slow-pi need an emulated table. Add --emulated."
        )
    if not pi.is_a_pi():
        raise TableError(
            "This computer is not a Raspberry Pi, so it has no table to check. "
            "Run `wolftable doctor --emulated` to check an emulated one."
        )
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    return pi.open_board


def _backend(
    settings: "SettingsFile",
    kind: BuildKind | None,
    faults: Sequence[str],
    swap: tuple[str, str] | None,
    is_slow: bool,
) -> "EmulatedBackend":
    """An emulated table with these faults and swapped wires, of which the doctor is not told."""
    from wolftable.hardware.events import Fault
    from wolftable.sim.players.acts import POWER_CUT, parse_fault
    from wolftable.sim.rehearsal.backend import EmulatedBackend

    if kind and kind != settings.settings.build.kind:
        settings.settings = replace(settings.settings, build=USUAL[kind](MOST_PODS[kind]))
    build = settings.settings.build
    backend = EmulatedBackend(_swapped(build, swap) if swap else build, is_slow=is_slow)
    emulator = backend.emulator
    if emulator.build.pins["oled_reset"] != build.pins["oled_reset"]:
        emulator.strike(Fault.OLED_NO_RESET)
    emulator.install_for(build)
    for strike in map(parse_fault, faults):
        if strike.fault == POWER_CUT:
            raise InputError("A power cut leaves nothing to find. Try it in `wolftable rehearse`.")
        emulator.strike(strike.fault, strike.pod)
    return backend


def _swapped(build: Build, swap: tuple[str, str]) -> Build:
    from wolftable_engine.text import quoted, suggestion

    one, other = signals = [signal.strip().lower().replace("-", "_") for signal in swap]
    for signal in signals:
        if signal not in build.pins:
            hint = suggestion(signal, build.pins)
            raise InputError(f"The {build.kind} build has no signal {quoted(signal)}. {hint}")
    if one == other:
        raise InputError(f"{one} cannot be swapped with itself. Name two signals.")
    return build.with_wires_swapped(one, other)
