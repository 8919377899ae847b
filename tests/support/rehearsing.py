"""Records acted out in a test, with or without chips."""

from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from support.plain import PlainBackend
from wolftable.sim.rehearsal.act_input import timed_fault
from wolftable.sim.rehearsal.backend import EmulatedBackend
from wolftable.sim.rehearsal.records import act_out, written_record
from wolftable.sim.rehearsal.rehearsal import Rehearsal
from wolftable.storage.settings import InputMode, Pace, Settings, SettingsFile
from wolftable_engine.records import Record, replay

# A disk in memory where there is one: these games commit thousands of times.
SCRATCH = "/dev/shm" if Path("/dev/shm").is_dir() else None


@dataclass
class Rehearsed:
    record: Record
    trace: list
    rehearsal: Rehearsal

    @property
    def verdict(self):
        return verdict_of(self.record)

    @property
    def lines(self):
        return [event["line"]["id"] for event in self.trace if "line" in event]

    def during(self, phase, key):
        return [each for each in self.trace if each["phase"] == phase and key in each]


def verdict_of(record):
    return replay(record).verdict().as_json()


def rehearse(
    record, *, chips=False, seed=0, faults=(), prepare=None, traced=True, is_slow=False, **settings
):
    defaults = Settings(pace=Pace.NORMAL, moves=InputMode.CARDS, options=record.deal.options)
    settings = replace(defaults, **settings)
    build = settings.build
    backend = EmulatedBackend(build, seed, is_slow=is_slow) if chips else PlainBackend(build)
    trace = []
    with TemporaryDirectory(dir=SCRATCH) as folder:
        games = Path(folder) / "games.sqlite"
        with closing(Rehearsal(backend, SettingsFile(None, settings), games, seed)) as rehearsal:
            if is_slow:
                rehearsal.commit_time = backend.emulator.commit_time
            if traced:
                rehearsal.trace.listeners.append(trace.append)
            for fault in faults:
                rehearsal.plan(*timed_fault(fault, settings.build))
            if prepare:
                prepare(rehearsal)
            act_out(rehearsal, settings, record)
            return Rehearsed(written_record(games), trace, rehearsal)


def record_sound(rehearsal, period=1):
    """Keeps the emulated speaker's tape running, a period at a time, as a sound card would."""
    audio, tick, pumped = rehearsal.backend.emulator.audio, rehearsal._tick, 0

    def pump_and_tick():
        nonlocal pumped
        if (periods := rehearsal.now() // period) > pumped:
            pumped = periods
            audio.pump()
        return tick()

    audio.record()
    rehearsal._tick = pump_and_tick
