"""One game on a table of its own, whose clock runs only when it is told to."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from wolftable.clock import MILLISECOND
from wolftable.errors import TableError
from wolftable.hands.actors import Actors
from wolftable.hands.bots.party import Party
from wolftable.hands.bots.playing import Playing
from wolftable.hands.bots.surface import Surface
from wolftable.hands.dealer import Seating
from wolftable.hands.hands import Happening
from wolftable.journal import Match
from wolftable.rehearsal.bench import ChipBench
from wolftable.rehearsal.stage import Stage
from wolftable.settings import SettingsFile
from wolftable.simulator.hindsight import hindsight
from wolftable.simulator.hints import AGAIN, SKIP, Action, Adviser, Hint, table_hint
from wolftable.simulator.person import Person
from wolftable.simulator.plan import Plan
from wolftable.simulator.shelf import open_match
from wolftable.simulator.stagehand import Stagehand
from wolftable.simulator.words import Words
from wolftable_engine.deal import Deal
from wolftable_engine.records import Record

STEP = 50 * MILLISECOND
"""How far the clock runs between two looks at whether it should stop."""


class Session:
    def __init__(
        self, plan: Plan, deal: Deal, chance: Random, keep: Callable[[Match], None] | None
    ) -> None:
        self.plan = plan
        self.settings = SettingsFile(None, plan.settings(deal))
        self.failure = ""
        """Why the table's program cannot start."""
        self.hindsight: dict[str, Any] | None = None
        self._keep = keep
        self._match: Match | None = None
        self._playing: Playing | None = None
        self._resources = ExitStack()
        folder = TemporaryDirectory(prefix="wolftable-", ignore_cleanup_errors=True)
        self._games = Path(self._resources.enter_context(folder)) / "games.sqlite"
        build, seed = plan.kit.build, chance.getrandbits(32)
        bench = ChipBench(build, seed)
        self.stage = self._resources.enter_context(
            closing(Stage(bench, self.settings, self._games, seed))
        )
        names = deal.names or [f"Seat {seat}" for seat, _ in enumerate(deal.seats, start=1)]
        self.words = Words(dict(enumerate(names, start=1)))
        surface = Surface(self.stage, bench.lamps)
        self.party = Party(surface, Seating(build, deal), self.words.names, chance)
        self.room = self.party.room
        self.person = Person(self.party, self.stage.cast)
        self.stagehand = Stagehand(self.stage, bench, self.party)
        self.stage.trace.listeners.append(self._notice)
        self.stage.cast(self.party.attend())

    def seat_bots(self, person: int | None) -> None:
        self.party.person = person
        self._playing = Playing(self.party)
        self.stage.cast(self._playing.play())

    def seat_actors(self, record: Record) -> None:
        self.stage.cast(Actors(self.room.surface, self.plan.kit.build, record).play())

    @property
    def has_bots(self) -> bool:
        return self._playing is not None

    @property
    def match(self) -> Match | None:
        """The table's own account of the game. It holds every secret."""
        return self._match or open_match(self._games)

    def hint(self) -> Hint:
        if self.failure:
            return Hint(self.failure, ((Action.PLUG_IN, "Try again"), AGAIN), waits=True)
        if not self._playing or self.party.person is None:
            watching = Hint("You are watching, with every card face up.", (SKIP,))
            return table_hint(self.room) or watching
        has_answered = self.person.answered == self.room.steps
        lull = self._playing.talk.has_died_down
        hint = Adviser(self.person.eyes, self.words, lull, has_answered).hint()
        return Hint(hint.text) if self.person.has_errand else hint

    def is_waiting(self) -> bool:
        return bool(self.failure) or (not self.person.is_busy and self.hint().waits)

    def step(self, duration: int = STEP) -> None:
        try:
            self.stage.run_until(self.stage.now() + duration)
        except TableError as error:
            if self.stage.loop:
                raise
            self.failure = f"The table cannot start. {error}"
        if self.room.has_verdict and self._match and not self.hindsight:
            self.hindsight = hindsight(self._match.game, self.room.remarks, self.words)

    def close(self) -> None:
        self._resources.close()

    def _notice(self, happening: Happening) -> None:
        line = happening["line"]["id"] if "line" in happening else ""
        is_last_chance = happening["phase"] == "end" or line == "end.abandoned"
        if is_last_chance and self._match is None:
            self._match = open_match(self._games)
            if self._match and self._match.game.ask is None and self._keep:
                self._keep(self._match)
