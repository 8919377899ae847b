"""Acts read from a file or a pipe, and done in a rehearsal."""

import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from wolftable.core.clock import MILLISECOND, SECOND
from wolftable.core.errors import InputError
from wolftable.sim.emulator.faults import check_fault
from wolftable.sim.players.acts import (
    POWER_CUT,
    Act,
    Mend,
    Pause,
    Strike,
    parse_act,
    parse_fault,
    parse_seconds,
)
from wolftable.sim.players.hands import TraceEvent
from wolftable.sim.rehearsal.rehearsal import Rehearsal
from wolftable.storage.files import read_input
from wolftable_engine.text import decode, printable
from wolftable_wiring.build import Build

LARGEST_FILE = 4_000_000
LONGEST_LINE = 1_000
_WAKING_UP = 25 * MILLISECOND
"""The wait before the first act. A button that is down any sooner would count as stuck."""


def timed_fault(text: str, build: Build) -> tuple[int, Strike]:
    """Reads NAME[:POD]@SECONDS. Without a time, the fault is there from the start."""
    fault, at, seconds = text.partition("@")
    strike = parse_fault(fault)
    _check(strike, build)
    return parse_seconds(seconds) if at else 0, strike


def acts_in_file(path: Path, build: Build) -> list[Act | Pause]:
    """The acts in a file. Every line is checked before the first is done."""
    name, data = printable(str(path)), read_input(path, LARGEST_FILE)
    if len(data) > LARGEST_FILE:
        raise InputError(f"{name} is over {LARGEST_FILE // 10**6} MB. Pipe it in with --acts -.")
    return list(_parsed(decode(data).split("\n"), name, build))


def piped_acts(build: Build) -> Iterator[Act | Pause]:
    lines = iter(lambda: sys.stdin.buffer.readline(LONGEST_LINE + 1), b"")
    return _parsed(map(decode, lines), "standard input", build)


def perform(
    rehearsal: Rehearsal, acts: Iterable[Act | Pause], ready: Callable[[TraceEvent], None] | None
) -> None:
    moment = 0
    rehearsal.run_until(_WAKING_UP)
    for act in acts:
        if not isinstance(act, Pause):
            rehearsal.act(act)
            continue
        moment += act.duration
        rehearsal.run_until(moment)
        if ready:
            ready({"t": rehearsal.now() / SECOND, "phase": rehearsal.trace.phase, "ready": True})
    rehearsal.run_until(moment)


def _parsed(lines: Iterable[str], source: str, build: Build) -> Iterator[Act | Pause]:
    for number, text in enumerate(lines, start=1):
        try:
            if len(text) > LONGEST_LINE:
                raise InputError(f"It is over {LONGEST_LINE} characters. Write one act to a line.")
            if act := parse_act(text, build):
                _check(act, build)
        except InputError as error:
            raise InputError(f"{source}, line {number}: {error}") from None
        if act:
            yield act


def _check(act: Act | Pause, build: Build) -> None:
    if isinstance(act, Strike | Mend) and act.fault != POWER_CUT:
        check_fault(build, act.fault, act.pod)
