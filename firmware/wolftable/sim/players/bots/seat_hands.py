"""One seat's hands, which go by that seat's eyes. A bot's and a person's are the same."""

from wolftable.core.clock import SECOND
from wolftable.sim.players.acts import Press, Release
from wolftable.sim.players.bots.eyes import Eyes
from wolftable.sim.players.cards import ROLES
from wolftable.sim.players.dealer import Seating
from wolftable.sim.players.hands import Hands, TraceEvent
from wolftable.sim.players.night import NightHands
from wolftable_engine.choice import Way
from wolftable_engine.moves import Verb
from wolftable_engine.places import Place, Seat
from wolftable_engine.roles import Role

_LONGEST_COUNT = 30 * SECOND
_NOTICED_IN = SECOND


class SeatHands(Hands):
    def __init__(self, eyes: Eyes, seating: Seating) -> None:
        super().__init__(eyes.room.surface)
        self.eyes = eyes
        self.room = eyes.room
        self._night = NightHands(self, seating)

    @property
    def button(self) -> int:
        return self.room.pods[self.eyes.seat]

    @property
    def shows(self) -> TraceEvent:
        return self.eyes.shows

    @shows.setter
    def shows(self, _: TraceEvent) -> None:
        """What the table shows reaches these hands only through the seat's eyes."""

    async def choose(self, targets: tuple[Place, ...]) -> None:
        """Goes on with the open choice as far as these targets, with cards or with the pointer."""
        eyes, choice, frame = self.eyes, self.eyes.open_choice, self._turn_frame()
        if choice is None:
            return
        if not self.room.with_cards:
            await self._wait_for_pointer(frame)
            await self._night.point(eyes.seat, frame, targets)
        elif choice.way is Way.LIFT and await self._wait_for_pointer(frame):
            await self._night.look(eyes.seat, frame, targets)  # What the screen shows counts.
        elif choice.way is Way.LIFT:
            await self._look_without_a_screen(targets)
        else:
            eyes.pick(targets)
            if move := choice.move(targets):
                await self._night.move_cards(choice.effects_of(move))
                await self.look_at_loot()

    async def look_at_loot(self) -> None:
        if (choice := self.eyes.choice) and choice.verb is Verb.ROBS:
            await self.check_own_card()

    async def check_own_card(self) -> None:
        if card := await self._card_lifted_from(self.eyes.seat):
            self.eyes.see_card(self.eyes.seat, card)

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

    async def keep_down(self, *seats: Seat, patience: int = _LONGEST_COUNT) -> None:
        """Presses these seats' buttons until the table goes on to something else."""
        buttons, step = [self.room.pods[seat] for seat in seats], self.room.step
        for button in buttons:
            self.tabletop.act(Press(button))
        await self.until(lambda: self.room.step != step, patience)
        for button in buttons:
            self.tabletop.act(Release(button))

    async def _look_without_a_screen(self, targets: tuple[Place, ...]) -> None:
        """A look does not count if the table was paused or off meanwhile."""
        eyes, asked = self.eyes, self.room.steps
        for place in targets[len(eyes.progress.picked) :]:
            card = await self._card_lifted_from(place)
            if not card or await self.until(lambda: self.room.steps != asked, _NOTICED_IN):
                return
            eyes.see_card(place, card)
            eyes.pick((*eyes.progress.picked, place))

    async def _card_lifted_from(self, place: Place) -> Role | None:
        cards = self.tabletop.cards_on(pod := self.room.pods[place])
        await self.look_at(pod)
        return ROLES.get(cards[0]) if cards else None

    def _turn_frame(self) -> str:
        call, turn = self.room.call, self.room.turn
        return f"night.{call.name}.{turn.name}" if call and turn else "night"

    async def _wait_for_pointer(self, frame: str) -> bool:
        patience = max(0, self.room.quiet_from - self.now) + SECOND // 2
        return await self.until(lambda: self.frame == frame and self.shows["choice"], patience)
