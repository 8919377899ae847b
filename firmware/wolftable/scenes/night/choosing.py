"""The players who wake make their choice, with the pointer or by lifting cards."""

from collections.abc import Sequence
from typing import NoReturn

from wolftable.scenes import pacing
from wolftable.scenes.night.awake import Awake
from wolftable.storage.journal import Match
from wolftable.storage.journal.entries import Looked
from wolftable.table import CardLook, Event, Table
from wolftable.table.prompt import NOBODY, Prompt
from wolftable_engine.asks import Choice, Turn, Wake
from wolftable_engine.places import Place
from wolftable_engine.secrets import Secret


class Choosing(Awake):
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
            elif choice.looks:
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
            if choice.must:
                self.picked = self.rng.choice(choice.moves).targets
            self._play(choice)

    @property
    def _choice(self) -> Choice | None:
        ask = self.match.game.ask
        return ask if isinstance(ask, Choice) and self.takes_pointer(ask) else None

    def _play(self, choice: Choice) -> None:
        move = choice.move(self.picked)
        self.picked = self.picked if move else ()
        self.pointer = None
        self.match.play(move or choice.passing)

    async def _pick(self, choice: Choice, eyes_open: int) -> Place | None:
        legal = choice.after(self.picked)
        # A pointer that skipped the wolves would show a peeking girl who they are.
        pointer = self.aim(self.match.game.living if self.call.watched else legal, choice.must)
        buttons = self.match.pods_of(choice.seats)
        with self.table.prompt(buttons, swells=not self.call.watched) as self._prompt:
            self._prompt.opens = max(self._prompt.opens, eyes_open)
            while event := await self.table.event():
                if (place := self._looked_at(event)) in legal:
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
