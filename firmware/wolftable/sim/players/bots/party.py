"""Everybody round the table, and all that passes between them without the table's knowing."""

from collections.abc import Callable
from functools import partial
from random import Random

from wolftable.core.clock import SECOND
from wolftable.sim.players.bots.bot import Bot, Glimpse
from wolftable.sim.players.bots.latest import LatestViews
from wolftable.sim.players.bots.seat_hands import SeatHands
from wolftable.sim.players.bots.surface import Surface
from wolftable.table.views import Ability, Fact, Phase
from wolftable_engine.bots.referee import CAUGHT
from wolftable_engine.bots.remarks import Remark
from wolftable_engine.places import Seat

PEEK = 2 * SECOND


class Party:
    """A bot for every seat but the person's, with their talk, their pointing and their peeking."""

    def __init__(self, surface: Surface, views: LatestViews, rng: Random) -> None:
        seats = views.game.facts.seats
        self.surface = surface
        self.views = views
        self.rng = rng
        self.person: Seat | None = None
        self.hands = {seat: SeatHands(surface, views, seat) for seat in seats}
        self.pointing: dict[Seat, Seat] = {}
        self.remarks: list[Remark] = []
        self.listeners: list[Callable[[Remark], None]] = []
        self._peeking: set[Seat] = set()
        self._glimpses: dict[Seat, list[tuple[int, Glimpse]]] = {seat: [] for seat in seats}
        """Each with its place in the seat's memory."""
        self._bots = [
            Bot(self.hands[seat], partial(self.memory, seat), Random(rng.random()))
            for seat in seats
        ]

    @property
    def bots(self) -> list[Bot]:
        """Those that are still in the game."""
        present = self.views.game.present
        return [bot for bot in self._bots if bot.seat != self.person and bot.seat in present]

    @property
    def has_person(self) -> bool:
        return self.person in self.views.game.present

    def bots_that_may(self, ability: Ability) -> list[Bot]:
        return [bot for bot in self.bots if bot.hands.view.may is ability]

    def memory(self, seat: Seat) -> list[Fact | Glimpse]:
        """What the table has let a seat know, and whom it has glimpsed, in order."""
        memory: list[Fact | Glimpse] = [*self.views.seat(seat).memory]
        for index, glimpse in self._glimpses[seat]:
            memory.insert(index, glimpse)
        return memory

    def has_open_eyes(self, seat: Seat) -> bool:
        if self.views.is_over or self.views.game.phase is not Phase.NIGHT:
            return True
        view = self.views.seat(seat)
        return bool(view.awake) or (seat in self._peeking and view.may is Ability.PEEK)

    def say(self, remark: Remark) -> None:
        self.remarks.append(remark)
        for bot in self._bots:
            bot.mind.hear(remark)
        for listener in self.listeners:
            listener(remark)

    async def peek(self, girl: Seat, wolves_made_out: int) -> None:
        wolves = [seat for seat in self.hands if self.views.seat(seat).awake]
        round = self.views.game.round
        for wolf in self.rng.sample(wolves, min(wolves_made_out, len(wolves))):
            self._glimpse(girl, Glimpse(wolf, round, is_wolf=True))
        if self.rng.random() < CAUGHT:
            for wolf in wolves:
                self._glimpse(wolf, Glimpse(girl, round, is_wolf=False))
        self._peeking.add(girl)
        await self.hands[girl].wait(PEEK)
        self._peeking.discard(girl)

    def _glimpse(self, seat: Seat, glimpse: Glimpse) -> None:
        if glimpse not in (memory := self.memory(seat)):
            self._glimpses[seat].append((len(memory), glimpse))
