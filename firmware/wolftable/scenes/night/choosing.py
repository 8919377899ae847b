"""Whoever is awake makes their choice, with the pointer or by lifting cards."""

from typing import NoReturn

from wolftable.journal import Match
from wolftable.journal.entries import Looked
from wolftable.scenes import naming, pacing
from wolftable.scenes.night.grace import lot
from wolftable.show.frames import Stop
from wolftable.table import Event, Lift, Table
from wolftable.table.prompt import NOBODY, Pointer, Prompt
from wolftable_engine.asks import Choice, Turn, Wake
from wolftable_engine.cards import Place


class Choosing:
    def __init__(self, table: Table, match: Match, wake: Wake, turn: Turn) -> None:
        self.table = table
        self.match = match
        self.call = wake.call
        self.turn = turn
        self.seats = wake.seats
        self.pointed_out: tuple[Place, ...] = ()
        self.picked: tuple[Place, ...] = match.looked if self.choice else ()
        self.pointer: Pointer | None = None
        self.places: dict[Stop, Place] = {}
        self._begins = table.now
        self._lot = lot(match, self.call, f"{turn.name} pointer")
        self._prompt: Prompt | None = None

    @property
    def choice(self) -> Choice | None:
        """The choice that is open in this turn."""
        ask = self.match.game.ask
        return ask if isinstance(ask, Choice) and ask.turn == self.turn.name else None

    @property
    def is_pressing(self) -> bool:
        prompt, down = self._prompt, self.table.buttons.down
        return prompt is not None and any(prompt.counts(*press) for press in down.items())

    async def choose(self) -> NoReturn:
        while (choice := self._choice_to_point_at()) is not None:
            place = await self._pick(choice)
            if place is not None:
                self.picked += (place,)
            if place is None or not choice.after(self.picked):
                self._play(choice)
            elif choice.looks:
                self.match.write(Looked(place))
        await self.table.idle()

    def is_busy(self) -> bool:
        """Whether a choice is half made."""
        choice = self._choice_to_point_at()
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
        if choice := self._choice_to_point_at():
            if choice.must:
                self.picked = self._lot.choice(choice.moves).targets
            self._play(choice)
        self.pointer = None

    def aim(self, places: tuple[Place, ...], must: bool = False) -> Pointer:
        """The pointer starts anywhere, so that counting taps tells a neighbour nothing."""
        self.places = naming.stops(self.table, self.match, places)
        stops = [*self.places] if must else [*self.places, NOBODY]
        start = len(stops) - 1 if self.turn.seldom else self._lot.randrange(len(stops))
        self.pointer = Pointer(stops, start)
        return self.pointer

    def _choice_to_point_at(self) -> Choice | None:
        choice = self.choice
        return choice if choice and (choice.looks or not self.match.with_cards) else None

    def _play(self, choice: Choice) -> None:
        move = choice.move(self.picked)
        self.picked = self.picked if move else ()
        self.pointer = None
        self.match.play(move or choice.passing)

    async def _pick(self, choice: Choice) -> Place | None:
        legal = choice.after(self.picked)
        # A pointer that skipped the wolves would show a peeking girl who they are.
        pointer = self.aim(self.match.game.living if self.call.watched else legal, choice.must)
        buttons = self.match.pods_of(choice.seats)
        with self.table.prompt(buttons, swells=not self.call.watched) as self._prompt:
            while event := await self.table.event():
                if (place := self._looked_at(event)) in legal:
                    return place
                stop = pointer.follow(event, self._prompt, self.table.now)
                if stop == NOBODY:
                    break
                if stop and self.places[stop] in legal:
                    return self.places[stop]
        return None

    def _looked_at(self, event: Event) -> Place | None:
        if not isinstance(event, Lift) or event.began < self._begins:
            return None
        place = self.match.place_on(event.pod)
        return place if place and self.match.uids[place] == event.uid else None
