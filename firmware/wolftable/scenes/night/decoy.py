"""A call that nobody answers. Somebody still seems to wake and choose, for anyone who peeks."""

from typing import NoReturn

from wolftable.clock import SECOND
from wolftable.journal import Match
from wolftable.scenes import pacing
from wolftable.scenes.night.choosing import Choosing
from wolftable.scenes.night.grace import lot
from wolftable.table import Table
from wolftable.table.gestures import HOLD
from wolftable_engine.asks import Turn, Wake


class Decoy(Choosing):
    def __init__(self, table: Table, match: Match, wake: Wake, turn: Turn) -> None:
        super().__init__(table, match, wake, turn)
        deal, living = match.setup.deal, match.game.living
        cards = (deal.seats + deal.center).count(wake.call.role)
        sleepers = lot(match, wake.call, "decoy").sample(living, len(living))
        self.seats = tuple(sleepers[: min(cards, len(living) - 1)])
        if turn.name == "meet" and cards == 1:
            self.pointed_out = tuple(sleepers[1:3])
        self._pressing = False

    @property
    def is_pressing(self) -> bool:
        return self._pressing

    async def choose(self) -> NoReturn:
        if self.turn.looks or not self.match.with_cards:
            for _ in self.turn.picks:
                await self._pretend_to_pick()
        self.pointer = None
        await self.table.idle()

    async def _pretend_to_pick(self) -> None:
        taken = (*self.seats, *self.picked)
        pointer = self.aim(tuple(seat for seat in self.match.game.living if seat not in taken))
        await self.table.wait(self._lot.randrange(SECOND, 4 * SECOND))
        for _ in range(self._lot.randrange(len(pointer.stops))):
            pointer.step(self.table.now)
            await self.table.wait(pacing.TAP)
        self._pressing = True
        await self.table.wait(HOLD)
        self._pressing = False
        if pointer.stop in self.places:
            self.picked += (self.places[pointer.stop],)
