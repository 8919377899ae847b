"""Setting up one rehearsal, with its faults planned and its trace going to a file."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from wolftable.core.errors import InputError
from wolftable.sim.players.hands import TraceEvent
from wolftable.sim.rehearsal.act_input import timed_fault
from wolftable.sim.rehearsal.backend import EmulatedBackend
from wolftable.sim.rehearsal.rehearsal import Rehearsal
from wolftable.storage.settings import Settings, SettingsFile


@contextmanager
def open_rehearsal(
    settings: Settings, seed: int, faults: Sequence[str], trace: str | None
) -> Iterator[tuple[Rehearsal, Path]]:
    """Gives the rehearsal and the path of its journal, which is gone once the block ends."""
    strikes = [timed_fault(fault, settings.build) for fault in faults]
    with ExitStack() as stack:
        games = Path(stack.enter_context(TemporaryDirectory())) / "games.sqlite"
        rehearsal = Rehearsal(
            EmulatedBackend(settings.build, seed), SettingsFile(None, settings), games, seed
        )
        if trace:
            rehearsal.trace.listeners.append(stack.enter_context(_trace_file(trace)))
        for moment, strike in strikes:
            rehearsal.plan(moment, strike)
        yield stack.enter_context(closing(rehearsal)), games


@contextmanager
def _trace_file(name: str) -> Iterator[Callable[[TraceEvent], None]]:
    try:
        with Path(name).open("w", encoding="utf-8") as file:
            yield lambda event: print(json.dumps(event), file=file)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"The trace cannot be written to {name}: {error.strerror}.") from None
