"""Records acted out in a test, with or without chips."""

from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from support.plain import PlainBench
from wolftable.sim.rehearsal.act_input import timed_fault
from wolftable.sim.rehearsal.backend import ChipBench
from wolftable.sim.rehearsal.records import act_out, written_record
from wolftable.sim.rehearsal.rehearsal import Stage
from wolftable.storage.settings import Moves, Pace, Settings, SettingsFile
from wolftable_engine.records import Record, replay

# A disk in memory where there is one: these games commit thousands of times.
SCRATCH = "/dev/shm" if Path("/dev/shm").is_dir() else None


@dataclass
class Rehearsal:
    record: Record
    trace: list
    stage: Stage

    @property
    def verdict(self):
        return verdict_of(self.record)

    @property
    def lines(self):
        return [happening["line"]["id"] for happening in self.trace if "line" in happening]

    def during(self, phase, key):
        return [each for each in self.trace if each["phase"] == phase and key in each]


def verdict_of(record):
    return replay(record).verdict().as_json()


def rehearse(record, *, chips=False, seed=0, faults=(), prepare=None, traced=True, **settings):
    defaults = Settings(pace=Pace.NORMAL, moves=Moves.CARDS, options=record.deal.options)
    settings = replace(defaults, **settings)
    bench = ChipBench(settings.build, seed) if chips else PlainBench(settings.build)
    trace = []
    with TemporaryDirectory(dir=SCRATCH) as folder:
        games = Path(folder) / "games.sqlite"
        with closing(Stage(bench, SettingsFile(None, settings), games, seed)) as stage:
            if traced:
                stage.trace.listeners.append(trace.append)
            for fault in faults:
                stage.plan(*timed_fault(fault, settings.build))
            if prepare:
                prepare(stage)
            act_out(stage, settings, record)
            return Rehearsal(written_record(games), trace, stage)


def record_sound(stage, period=1):
    """Keeps the emulated speaker's tape running, a period at a time, as a sound card would."""
    audio, tick, pumped = stage.bench.emulator.audio, stage._tick, 0

    def pump_and_tick():
        nonlocal pumped
        if (periods := stage.now() // period) > pumped:
            pumped = periods
            audio.pump()
        return tick()

    audio.record()
    stage._tick = pump_and_tick
