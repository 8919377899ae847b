from random import Random

import pytest

from support.plain import PlainBackend
from wolftable.core.clock import SECOND
from wolftable.sim.players.bots.party import Party
from wolftable.sim.players.bots.playing import Playing
from wolftable.sim.players.bots.surface import Surface
from wolftable.sim.players.dealer import Seating
from wolftable.sim.rehearsal.records import written_record
from wolftable.sim.rehearsal.rehearsal import Rehearsal
from wolftable.storage.settings import InputMode, Pace, Settings, SettingsFile
from wolftable_engine.records import replay
from wolftable_wiring.build import full


class BotsAtTable:
    """Bots in every seat of a table with no chips."""

    def __init__(self, games, deal, seed, build, moves, pace):
        names = {seat: f"Bot {seat}!" for seat in range(1, len(deal.seats) + 1)}
        settings = Settings(deal.game, pace, moves, options=deal.options, names=names, build=build)
        backend = PlainBackend(build)
        self.games = games
        self.rehearsal = Rehearsal(backend, SettingsFile(None, settings), games, seed)
        surface = Surface(
            self.rehearsal, lambda: [[pod in backend.patterns] for pod in build.pod_numbers]
        )
        self.party = Party(surface, Seating(build, deal), names, Random(seed))
        self.room = self.party.room
        self.lines = []
        self.rehearsal.trace.listeners.append(lambda it: "line" in it and self.lines.append(it))
        self.rehearsal.cast(self.party.attend())
        self.rehearsal.cast(Playing(self.party).play())

    def until(self, condition, step=SECOND // 4):
        while not condition():
            assert self.rehearsal.now() < 3 * 3600 * SECOND, f"Stuck at {self.room.step}"
            self.rehearsal.run_until(self.rehearsal.now() + step)

    def wait(self, seconds):
        self.rehearsal.run_until(self.rehearsal.now() + round(seconds * SECOND))

    def heard(self, id):
        return any(event["line"]["id"] == id for event in self.lines)

    def finish(self):
        """The game as the table wrote it down."""
        self.until(lambda: self.room.has_ended, step=5 * SECOND)
        return replay(written_record(self.games))

    def secrets(self):
        return {secret for eyes in self.party.eyes.values() for secret in eyes.secrets}


@pytest.fixture
def seat_bots(tmp_path):
    tables = []

    def seat_bots(deal, seed=0, build=None, moves=InputMode.CARDS, pace=Pace.NORMAL):
        games = tmp_path / f"{len(tables)}.sqlite"
        tables.append(BotsAtTable(games, deal, seed, build or full(), moves, pace))
        return tables[-1]

    yield seat_bots
    for table in tables:
        table.rehearsal.close()
