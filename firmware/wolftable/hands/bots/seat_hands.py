"""One seat's hands, which go by that seat's eyes. A bot's and a person's are the same."""

from wolftable.clock import NEVER, SECOND
from wolftable.hands.acts import Press, Release
from wolftable.hands.bots.eyes import Eyes
from wolftable.hands.cards import ROLES
from wolftable.hands.dealer import Seating
from wolftable.hands.hands import Hands
from wolftable.hands.night import NightHands
from wolftable.script import Wait
from wolftable_engine.cards import Place, Seat
from wolftable_engine.moves import Verb

_LONGEST_COUNT = 30 * SECOND


class SeatHands(Hands):
    def __init__(self, eyes: Eyes, seating: Seating) -> None:
        super().__init__(eyes.room.surface)
        self.eyes = eyes
        self.room = eyes.room
        self.shows = eyes.shows
        self._night = NightHands(self, seating)

    @property
    def button(self) -> int:
        return self.room.pods[self.eyes.seat]

    async def listen(self, until: int = NEVER) -> None:
        await Wait(until)
        self.shows = self.eyes.shows

    async def look_at(self, reader: int) -> None:
        """Only a card that is lifted to be looked at is seen."""
        cards, place = self.tabletop.cards_on(reader), self.room.place_of(reader)
        await super().look_at(reader)
        if cards and place and cards[0] in ROLES:
            self.eyes.see_card(place, ROLES[cards[0]])

    async def choose(self, targets: tuple[Place, ...]) -> None:
        """Goes on with the open choice as far as these targets, with cards or with the pointer."""
        eyes, choice, frame = self.eyes, self.eyes.open_choice, self._turn_frame()
        if choice is None:
            return
        if not self.room.with_cards:
            await self._wait_for_pointer(frame)
            await self._night.point(eyes.seat, frame, targets)
        elif choice.looks:
            is_blind = not await self._wait_for_pointer(frame)
            fresh = targets[len(eyes.progress.picked) :] if is_blind else targets
            await self._night.look(eyes.seat, frame, fresh)
            if is_blind:
                eyes.pick(targets)
        else:
            eyes.pick(targets)
            if (move := choice.move(targets)) and move.exchanged:
                await self._night.exchange(*move.exchanged)
                await self.look_at_loot()

    async def look_at_loot(self) -> None:
        if (choice := self.eyes.choice) and choice.verb is Verb.ROBS:
            await self.look_at(self.button)

    async def choose_nobody(self) -> None:
        progress, frame = self.eyes.progress, self._turn_frame()
        if self.shows["choice"] and not self.room.with_cards:
            await self.steer(self.button, frame, "nobody")
        progress.is_done = True

    async def accuse(self, seat: Place) -> None:
        if self.frame != "trial.floor":
            await self.hold(self.button)
        if self.room.subject == self.eyes.seat:
            await self.steer(self.button, "trial.floor", str(self.room.pods[seat]))

    async def raise_hands(self, *seats: Seat) -> None:
        """Keeps these seats' buttons down until the count is over."""
        buttons = [self.room.pods[seat] for seat in seats]
        for button in buttons:
            self.tabletop.act(Press(button))
        await self.until(lambda: self.room.step != "trial.hands", _LONGEST_COUNT)
        for button in buttons:
            self.tabletop.act(Release(button))

    def _turn_frame(self) -> str:
        call, turn = self.room.call, self.room.turn
        return f"night.{call.name}.{turn.name}" if call and turn else "night"

    async def _wait_for_pointer(self, frame: str) -> bool:
        patience = max(0, self.room.quiet_from - self.now) + SECOND // 2
        return await self.until(lambda: self.frame == frame and self.shows["choice"], patience)
