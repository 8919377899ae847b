"""Setting up one rehearsal, with its faults planned and its trace going to a file."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from wolftable.core.errors import InputError
from wolftable.sim.players.cards import TAUGHT
from wolftable.sim.players.hands import TraceEvent
from wolftable.sim.rehearsal.act_input import timed_fault
from wolftable.sim.rehearsal.backend import EmulatedBackend
from wolftable.sim.rehearsal.own_table import decline_any_interrupted_game, games_kept_in
from wolftable.sim.rehearsal.rehearsal import Rehearsal
from wolftable.storage.home import Home
from wolftable.storage.settings import Settings, SettingsFile
from wolftable.storage.taught_cards import TaughtCards


@contextmanager
def open_rehearsal(
    settings: Settings,
    seed: int,
    faults: Sequence[str],
    trace: str | None,
    home: Home | None = None,
    for_a_record: bool = False,
    is_slow: bool = False,
) -> Iterator[tuple[Rehearsal, Path]]:
    """Gives the rehearsal and the path of its journal, which is kept only in a `home`."""
    strikes = [timed_fault(fault, settings.build) for fault in faults]
    with ExitStack() as stack:
        games = stack.enter_context(games_kept_in(home) if home else _passing_games())
        # A record's hands deal the cards by their names, whatever those were taught to be since.
        cards = TaughtCards(home.cards if home and not for_a_record else None, TAUGHT)
        backend = EmulatedBackend(settings.build, seed, is_slow=is_slow)
        rehearsal = Rehearsal(backend, SettingsFile(None, settings), games, seed, cards)
        rehearsal.commit_time = backend.emulator.commit_time
        if trace:
            rehearsal.trace.listeners.append(stack.enter_context(_trace_file(trace)))
        for moment, strike in strikes:
            rehearsal.plan(moment, strike)
        stack.enter_context(closing(rehearsal))
        if home and for_a_record:
            decline_any_interrupted_game(rehearsal, games)
        yield rehearsal, games


@contextmanager
def _passing_games() -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        yield Path(folder, "games.sqlite")


@contextmanager
def _trace_file(name: str) -> Iterator[Callable[[TraceEvent], None]]:
    try:
        with Path(name).open("w", encoding="utf-8") as file:
            yield lambda event: print(json.dumps(event), file=file)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"The trace cannot be written to {name}: {error.strerror}.") from None
