"""Hands that make a move at night, with the cards or with the pointer."""

from dataclasses import dataclass

from wolftable.core.clock import SECOND
from wolftable.sim.players.dealer import Seating
from wolftable.sim.players.hands import Hands
from wolftable_engine.effects import Effects, Shown, exchanges
from wolftable_engine.places import Center, Place, Seat


@dataclass(frozen=True)
class NightHands:
    hands: Hands
    seating: Seating

    async def move_cards(self, effects: Effects) -> None:
        """A card that is to be seen before it moves is looked at first."""
        if isinstance(first := effects[0], Shown):
            await self.hands.look_at(self.seating.pods[first.place])
        for each in exchanges(effects):
            await self.hands.exchange(self.seating.pods[each.one], self.seating.pods[each.other])

    async def point(self, seat: Seat, frame: str, targets: tuple[Place, ...]) -> None:
        """Takes the targets that the screen does not show as taken yet."""
        while (target := self._next(frame, targets)) is not None:
            if not await self.hands.steer(self.seating.pods[seat], frame, self._key(target)):
                return

    async def look(self, seat: Seat, frame: str, targets: tuple[Place, ...]) -> None:
        """Lifts each card. What the screen shows is what counts, so the button is the fallback."""
        hands = self.hands
        is_blind = hands.frame != frame
        for done, target in enumerate(targets):
            if is_blind or self._next(frame, targets) == target:
                await hands.look_at(self.seating.pods[target])
                await self._wait_for_screen(done + 1)
            if self._next(frame, targets) == target:
                await hands.steer(self.seating.pods[seat], frame, self._key(target))

    async def _wait_for_screen(self, taken: int) -> None:
        await self.hands.until(lambda: self._taken() >= taken, SECOND)

    def _taken(self) -> int:
        return len(self.hands.shows.get("picked", ()))

    def _next(self, frame: str, targets: tuple[Place, ...]) -> Place | None:
        is_open = self.hands.frame == frame and self.hands.shows["choice"] is not None
        return targets[self._taken()] if is_open and self._taken() < len(targets) else None

    def _key(self, place: Place) -> str:
        return str(place if isinstance(place, Center) else self.seating.pods[place])
