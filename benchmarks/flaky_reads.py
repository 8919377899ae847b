"""What the table makes of random games with cards, when one exchange with a card in 20 fails."""

import time
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import harness  # noqa: F401
from support.random_games import random_record
from wolftable.hardware.events import Fault
from wolftable.sim.players.acts import Strike
from wolftable.sim.players.hands import TraceEvent
from wolftable.sim.rehearsal.backend import EmulatedBackend
from wolftable.sim.rehearsal.records import act_out, ends_alike, written_record
from wolftable.sim.rehearsal.rehearsal import Rehearsal
from wolftable.storage.settings import Pace, Settings, SettingsFile
from wolftable_engine.deal import Variant
from wolftable_engine.moves import Move, Verb
from wolftable_engine.records import Record, replay

HEAD_COUNTS = [3, 4, 5] * 31 + [6, 7, 8, 8, 9, 10, 10]


def looks(record: Record) -> Counter[tuple[object, ...]]:
    moves = (move for move in record.rounds[0].night if isinstance(move, Move))
    seen = (move for move in moves if move.verb in (Verb.VIEWS, Verb.COPIES))
    return Counter((move.by, move.verb, place) for move in seen for place in move.targets)


def play(record: Record, seed: int) -> dict[str, int]:
    settings = Settings(pace=Pace.BRISK, options=record.deal.options)
    trace: list[TraceEvent] = []
    with TemporaryDirectory() as folder:
        games, backend = Path(folder) / "games.sqlite", EmulatedBackend(settings.build, seed)
        with closing(Rehearsal(backend, SettingsFile(None, settings), games, seed)) as rehearsal:
            rehearsal.trace.listeners.append(trace.append)
            rehearsal.act(Strike(Fault.FLAKY_READS))
            act_out(rehearsal, settings, record)
            written = written_record(games)
    lines = [event["line"]["id"] for event in trace if "line" in event]
    return {
        "games": 1,
        "looks": looks(record).total(),
        "false looks": (looks(written) - looks(record)).total(),
        "lost looks": (looks(record) - looks(written)).total(),
        "false fouls": sum(line.startswith("day.foul") for line in lines),
        "false alarms": sum(line.startswith("trouble.") for line in lines),
        "wrong verdicts": not ends_alike(replay(written).verdict(), replay(record).verdict()),
    }


if __name__ == "__main__":
    rng, totals = Random(1), Counter[str]()
    for seed, players in enumerate(HEAD_COUNTS):
        totals.update(play(random_record(Variant.ONE_NIGHT, players, rng), seed))
    print(", ".join(f"{count:d} {what}" for what, count in totals.items()))
    print(f"{time.process_time():.0f} s of processor time")
