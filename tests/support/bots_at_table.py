"""Bots in every seat of a table with no chips."""

from random import Random

from support.plain import PlainBackend
from wolftable.core.clock import SECOND
from wolftable.sim.players.bots.latest import LatestViews
from wolftable.sim.players.bots.party import Party
from wolftable.sim.players.bots.playing import Playing
from wolftable.sim.players.bots.surface import Surface
from wolftable.sim.players.dealer import Seating
from wolftable.sim.rehearsal.records import written_record
from wolftable.sim.rehearsal.rehearsal import Rehearsal
from wolftable.storage.settings import InputMode, Pace, Settings, SettingsFile
from wolftable.table import Phase
from wolftable_engine.records import replay
from wolftable_engine.secrets import Secret
from wolftable_wiring.build import full


class BotsAtTable:
    def __init__(self, games, deal, seed=0, build=None, moves=InputMode.CARDS, pace=Pace.NORMAL):
        build = build or full()
        settings = Settings(deal.game, pace, moves, options=deal.options, build=build)
        seating = Seating(build, deal)
        self.games = games
        self.rehearsal = Rehearsal(PlainBackend(build), SettingsFile(None, settings), games, seed)
        self.views = LatestViews(lambda: self.rehearsal.table, seating)
        self.party = Party(Surface(self.rehearsal), self.views, Random(seed))
        self.lines = []
        self.rehearsal.trace.listeners.append(lambda it: "line" in it and self.lines.append(it))
        self.rehearsal.cast(Playing(self.party, seating).play())

    def close(self):
        self.rehearsal.close()

    def until(self, condition, step=SECOND // 4):
        while not condition():
            assert self.rehearsal.now() < 3 * 3600 * SECOND, f"Stuck at {self.views.activity}"
            self.rehearsal.run_until(self.rehearsal.now() + step)

    def wait(self, seconds):
        self.rehearsal.run_until(self.rehearsal.now() + round(seconds * SECOND))

    def heard(self, id):
        return any(event["line"]["id"] == id for event in self.lines)

    def is_night(self):
        return self.views.game.phase is Phase.NIGHT

    def finish(self):
        """The game as the table wrote it down."""
        self.until(lambda: self.views.game.phase is Phase.END, step=5 * SECOND)
        return replay(written_record(self.games))

    def secrets(self):
        memories = (bot.memory for bot in self.party.seats.values())
        return {fact for memory in memories for fact in memory if isinstance(fact, Secret)}
