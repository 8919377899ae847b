"""What whoever is nearest does for everybody: dealing, tidying up and seeing to mishaps."""

from wolftable.core.clock import SECOND
from wolftable.sim.players.bots.party import Party
from wolftable.sim.players.dealer import Dealer
from wolftable.sim.players.hands import Hands

_WAITS_FOR_A_HOLD = ("lobby.ready", "lobby.lay-down", "practice", "resume.offer")


class Chores:
    def __init__(self, party: Party) -> None:
        self._party = party
        self._room = party.room
        self._hands = Hands(party.room.surface)
        self._dealer = Dealer(self._hands, party.seating)
        self._has_cleared = False

    async def run(self) -> None:
        """Ends with the game."""
        await self._hands.wait(SECOND // 2)
        while not self._room.is_over:
            if not await self._do_one():
                await self._hands.listen(self._hands.now + SECOND)

    async def _do_one(self) -> bool:
        room, dealer = self._room, self._dealer
        if room.step == "lobby.gather":
            await dealer.clear()
            await dealer.deal()
        elif room.step == "lobby.deal":
            await dealer.deal()
        elif room.step in _WAITS_FOR_A_HOLD and self._party.person is None:
            await dealer.begin()
        elif room.has_begun and not room.with_cards and not self._has_cleared:
            self._has_cleared = True
            await dealer.clear()
        elif room.left_behind:
            await self._carry_card(*room.left_behind.pop())
        elif room.step == "end.tap-card" and room.subject and not room.has_ended:
            await self._show_card(room.pods[room.subject])
        elif room.stuck and room.step in ("day.talk", "trial.open"):
            await self._leave_pod(room.stuck.pop())
        else:
            return False
        await self._hands.wait(SECOND // 4)
        return True

    async def _carry_card(self, old: int, new: int) -> None:
        if self._room.with_cards:
            await self._hands.exchange(old, new)

    async def _show_card(self, pod: int) -> None:
        hands, asked = self._hands, self._room.steps
        await hands.wait(2 * SECOND)
        if card := await hands.take(pod):
            await hands.show_to(self._party.seating.free_pods[-1], card)
            await hands.put(pod, card)
            if not await hands.until(lambda: self._room.steps != asked, 2 * SECOND):
                await hands.steer(pod, "end.tap-card", card.partition(".")[0])

    async def _leave_pod(self, pod: int) -> None:
        """Moves the player whose button is stuck."""
        room, seating = self._room, self._party.seating
        free = [each for each in seating.free_pods if each not in room.stuck]
        helper = next(room.pods[seat] for seat in room.public.seats if room.pods[seat] != pod)
        if free and room.seat_on(pod) in room.living:
            path = ("pause", "move"), ("pause.move", str(pod)), ("pause.move-to", str(free[0]))
            await self._hands.use_menu(helper, *path)
