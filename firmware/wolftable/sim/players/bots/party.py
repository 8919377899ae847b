"""Everybody round the table: a pair of eyes for each seat, and a bot for all but the person's."""

from collections.abc import Mapping
from random import Random
from typing import NoReturn

from wolftable.core.clock import NEVER, SECOND
from wolftable.core.script import Wait
from wolftable.sim.players.bots.bot import Bot
from wolftable.sim.players.bots.eyes import Eyes
from wolftable.sim.players.bots.room import Room
from wolftable.sim.players.bots.seat_hands import SeatHands
from wolftable.sim.players.bots.surface import Surface
from wolftable.sim.players.dealer import Seating
from wolftable_engine.bots.referee import CAUGHT
from wolftable_engine.effects import exchanges
from wolftable_engine.facts import public_facts
from wolftable_engine.places import Place, Seat

PEEK = 2 * SECOND


class Party:
    def __init__(
        self, surface: Surface, seating: Seating, names: Mapping[Seat, str], rng: Random
    ) -> None:
        deal = seating.deal
        public = public_facts(deal.game, deal.deck, deal.options)
        self.seating = seating
        self.rng = rng
        self.room = Room(surface, public, seating.pods, names, seating.has_pod_readers)
        self.eyes = {
            seat: Eyes(self.room, seat, card, self.called)
            for seat, card in enumerate(deal.seats, start=1)
        }
        self.person: Seat | None = None
        self._bots = [Bot(eyes, Random(rng.random())) for eyes in self.eyes.values()]

    @property
    def bots(self) -> list[Bot]:
        """Those that are still in the game."""
        return [
            bot for bot in self._bots if bot.seat != self.person and bot.seat in self.room.living
        ]

    @property
    def has_person(self) -> bool:
        return self.person in self.room.living

    @property
    def exchanges(self) -> list[tuple[Place, Place]]:
        """Those that have been made by the rules, in order."""
        made = {at: each for eyes in self.eyes.values() for at, each in eyes.effects.items()}
        return [(each.one, each.other) for at in sorted(made) for each in exchanges(made[at])]

    def called(self) -> tuple[Seat, ...]:
        return tuple(seat for seat, eyes in self.eyes.items() if eyes.is_called)

    def hands_of(self, seat: Seat) -> SeatHands:
        return SeatHands(self.eyes[seat], self.seating)

    async def attend(self) -> NoReturn:
        """Lets everybody see and hear. It has to come before any script that goes by them."""
        while True:
            if event := await Wait(NEVER):
                for eyes in self.eyes.values():
                    eyes.notice(event)
                self.room.notice(event)
                if "line" in event:
                    for eyes in self.eyes.values():
                        eyes.look_round()

    async def peek(self, girl: Seat, wolves_made_out: int) -> None:
        eyes, wolves = self.eyes[girl], self.called()
        eyes.is_peeking = True
        for wolf in self.rng.sample(wolves, min(wolves_made_out, len(wolves))):
            eyes.glimpse(wolf)
        if self.rng.random() < CAUGHT:
            for wolf in wolves:
                self.eyes[wolf].glimpse(girl)
        try:
            await self.hands_of(girl).wait(PEEK)
        finally:
            eyes.is_peeking = False
