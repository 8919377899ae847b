"""One game on a table of its own, whose clock runs only when it is told to."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from wolftable.core.clock import MILLISECOND
from wolftable.core.errors import TableError
from wolftable.sim.players.actors import Actors
from wolftable.sim.players.bots.latest import LatestViews
from wolftable.sim.players.bots.party import Party
from wolftable.sim.players.bots.playing import Playing
from wolftable.sim.players.bots.surface import Surface
from wolftable.sim.players.dealer import Seating
from wolftable.sim.rehearsal.backend import EmulatedBackend
from wolftable.sim.rehearsal.records import written_record
from wolftable.sim.rehearsal.rehearsal import Rehearsal
from wolftable.sim.simulator.archive import open_match
from wolftable.sim.simulator.hints import AGAIN, SKIP, Action, Adviser, Hint, table_hint
from wolftable.sim.simulator.person import Person
from wolftable.sim.simulator.plan import GamePlan
from wolftable.sim.simulator.probe import Probe
from wolftable.sim.simulator.summary import summary_of
from wolftable.sim.simulator.words import Words
from wolftable.storage.journal import Match
from wolftable.storage.settings import SettingsFile
from wolftable.table.views import Phase
from wolftable_engine.bots.phrases import phrase
from wolftable_engine.bots.remarks import Remark
from wolftable_engine.records import Record
from wolftable_engine.values import Deal

STEP = 50 * MILLISECOND
"""How far the clock runs between two looks at whether it should stop."""


class Session:
    """One game in the simulator: an emulated table, the party round it, and what they said."""

    def __init__(
        self, plan: GamePlan, deal: Deal, rng: Random, keep: Callable[[Match], None] | None
    ) -> None:
        self.plan = plan
        self.seating = Seating(plan.kit.build, deal)
        self.settings = SettingsFile(None, plan.settings(deal))
        self.failure = ""
        """Why the table's program cannot start."""
        self.summary: dict[str, Any] | None = None
        self.talk: list[tuple[Remark, str]] = []
        self._keep = keep
        self._ended: Match | None = None
        self._turns_of_phrase = Random(rng.random())
        self._playing: Playing | None = None
        self._resources = ExitStack()
        folder = TemporaryDirectory(prefix="wolftable-", ignore_cleanup_errors=True)
        self._games = Path(self._resources.enter_context(folder)) / "games.sqlite"
        build, seed = plan.kit.build, rng.getrandbits(32)
        backend = EmulatedBackend(build, seed)
        self.rehearsal = self._resources.enter_context(
            closing(Rehearsal(backend, self.settings, self._games, seed))
        )
        names = deal.names or [f"Seat {seat}" for seat, _ in enumerate(deal.seats, start=1)]
        self.words = Words(names)
        self.views = LatestViews(lambda: self.rehearsal.table, self.seating)
        self.party = Party(Surface(self.rehearsal), self.views, rng)
        self.person = Person(self.party, build, self.rehearsal.cast)
        self.probe = Probe(self.rehearsal, backend, self.party, deal)
        self.party.listeners.append(self._put_into_words)

    def seat_bots(self, person: int | None) -> None:
        self.party.person = person
        self._playing = Playing(self.party, self.seating)
        self.rehearsal.cast(self._playing.play())

    def seat_actors(self, record: Record) -> None:
        self.rehearsal.cast(Actors(self.party.surface, self.plan.kit.build, record).play())

    @property
    def has_bots(self) -> bool:
        return self._playing is not None

    def record(self) -> Record:
        """The table's own, so far. It holds every secret."""
        return written_record(self._games)

    def hint(self) -> Hint:
        if self.failure:
            return Hint(self.failure, ((Action.PLUG_IN, "Try again"), AGAIN), waits=True)
        hint = table_hint(self.views, self._outcome()) or self._advice()
        return Hint(hint.text) if self.person.has_errand else hint

    def is_waiting(self) -> bool:
        return bool(self.failure) or (not self.person.is_busy and self.hint().waits)

    def step(self, duration: int = STEP) -> None:
        try:
            self.rehearsal.run_until(self.rehearsal.now() + duration)
        except TableError as error:
            if self.rehearsal.loop:
                raise
            self.failure = f"The table cannot start. {error}"
        if self.views.game.phase is Phase.END and not (self._ended or self.views.is_over):
            self._ended = open_match(self._games)
            if self._ended and self._keep:
                self._keep(self._ended)
        if self.views.game.winners is not None and self._ended and not self.summary:
            self.summary = summary_of(self._ended.game, self.talk, self.words)

    def close(self) -> None:
        self._resources.close()

    def _advice(self) -> Hint:
        if not self._playing or self.party.person is None:
            return Hint("You are watching, with every card face up.", (SKIP,))
        lull = self._playing.talk.has_been_quiet_for(0)
        has_answered = self.person.answered == self.views.asking
        return Adviser(self.party, self.person.player, self.words, lull, has_answered).hint()

    def _outcome(self) -> str:
        if not (self.summary and self.party.person):
            return ""
        return "You won!" if self.party.person in self.summary["winners"] else "You lost."

    def _put_into_words(self, remark: Remark) -> None:
        if remark.by == self.party.person:
            self.talk.append((remark, self.words.remark(remark)))
        else:
            self.talk.append((remark, phrase(remark, self.words.names, self._turns_of_phrase)))
