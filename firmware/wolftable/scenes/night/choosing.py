"""The players who wake make their choice, with the pointer or by lifting cards."""

from collections.abc import Sequence
from typing import NoReturn

from wolftable.scenes import pacing
from wolftable.scenes.night.awake import Awake
from wolftable.storage.journal import Match
from wolftable.storage.journal.entries import Looked
from wolftable.table import CardLook, Event, Table
from wolftable.table.prompt import NOBODY, Prompt
from wolftable_engine.asks import Turn, Wake
from wolftable_engine.choice import Choice, Way
from wolftable_engine.places import Place
from wolftable_engine.secrets import Secret


class Choosing(Awake):
    """The real players of a turn. Their picks become a move in the journal."""

    def __init__(self, table: Table, match: Match, wake: Wake, turn: Turn) -> None:
        super().__init__(table, match, wake, turn)
        self.picked = match.looked if self._choice else ()
        self._begins = table.now
        self._prompt: Prompt | None = None

    @property
    def secrets(self) -> Sequence[Secret]:
        return self.match.secrets

    @property
    def is_pressing(self) -> bool:
        prompt, down = self._prompt, self.table.buttons.down
        return prompt is not None and any(prompt.counts(*press) for press in down.items())

    async def choose(self, eyes_open: int) -> NoReturn:
        while choice := self._choice:
            place = await self._pick(choice, eyes_open)
            if place is not None:
                self.picked += (place,)
            if place is None or not choice.after(self.picked):
                self._play(choice)
            elif place in choice.shown_by(self.picked):
                self.match.write(Looked(place))
        await self.table.idle()

    def is_busy(self) -> bool:
        choice = self._choice
        if choice is None or self.pointer is None:
            return False
        moved = self.pointer.moved
        return (
            self.is_pressing
            or (moved is not None and self.table.now - moved < pacing.GRACE)
            or (bool(self.picked) and choice.move(self.picked) is None)
        )

    def finish(self) -> None:
        """Time is up. A move with real cards stays open until they have settled."""
        if choice := self._choice:
            if self._is_owed(choice):
                legal = self.rng.choice(choice.going_on_from(self.match.looked))
                self.picked = legal.move.targets
            self._play(choice)

    @property
    def _choice(self) -> Choice | None:
        ask = self.match.game.ask
        return ask if isinstance(ask, Choice) and self.takes_pointer(ask) else None

    def _is_owed(self, choice: Choice) -> bool:
        """Whoever has seen a card cannot pass any more, and must finish the move."""
        looked = self.match.looked
        return choice.move(looked) is None if looked else choice.must

    def _play(self, choice: Choice) -> None:
        move = choice.move(self.picked)
        self.picked = self.picked if move else ()
        self.pointer = None
        self.match.play(move or choice.passing)

    async def _pick(self, choice: Choice, eyes_open: int) -> Place | None:
        legal = choice.after(self.picked)
        # A pointer that skipped the wolves would show a peeking girl who they are.
        places = self.match.game.living if self.call.watched else legal
        pointer = self.aim(places, self._is_owed(choice))
        buttons = self.match.pods_of(choice.seats)
        with self.table.prompt(buttons, swells=not self.call.watched) as self._prompt:
            self._prompt.opens = max(self._prompt.opens, eyes_open)
            while event := await self.table.event():
                if choice.way is Way.LIFT and (place := self._looked_at(event)) in legal:
                    return place
                item = pointer.follow(event, self._prompt, self.table.now)
                if item == NOBODY:
                    break
                if item and self.places[item] in legal:
                    return self.places[item]
        return None

    def _looked_at(self, event: Event) -> Place | None:
        if not isinstance(event, CardLook) or event.began < self._begins:
            return None
        place = self.match.place_on(event.pod)
        return place if place and self.match.uids[place] == event.uid else None
