"""A call that nobody answers. Somebody still seems to wake and choose, for anyone who peeks."""

from collections.abc import Sequence
from typing import NoReturn

from wolftable.core.clock import SECOND
from wolftable.scenes import pacing
from wolftable.scenes.night.awake import Awake
from wolftable.scenes.night.grace import seeded_rng
from wolftable.table.gestures import HOLD
from wolftable_engine.choice import Choice
from wolftable_engine.decoy import imagine
from wolftable_engine.places import Center
from wolftable_engine.secrets import Meeting, Secret


class Decoy(Awake):
    secrets: Sequence[Secret] = ()
    is_pressing = False

    async def choose(self, eyes_open: int) -> NoReturn:
        # The imagining is done while the voice speaks, so that it cannot make the voice late.
        await self.table.wait_until((self.table.now + eyes_open) // 2)
        match, game = self.match, self.match.game
        waking = imagine(
            self.call, game.deal, game.round, game.living, seeded_rng(match, self.call, "decoy")
        )
        self.seats = waking.seats
        self.secrets = [secret for secret in waking.secrets if isinstance(secret, Meeting)]
        for choice in filter(self.takes_pointer, waking.choices):
            while await self._pretend_to_pick(choice, eyes_open):
                pass
        self.pointer = None
        await self.table.idle()

    async def _pretend_to_pick(self, choice: Choice, eyes_open: int) -> bool:
        table, living = self.table, self.match.game.living
        places = [at for at in choice.after(self.picked) if isinstance(at, Center) or at in living]
        if not places:
            return False
        self.answering, pointer = choice, self.aim(places, choice.must)
        await table.wait_until(max(table.now, eyes_open) + self.rng.randrange(SECOND, 3 * SECOND))
        target = self.rng.choice([*self.places])
        while pointer.item != target:
            pointer.step(table.now)
            await table.wait(pacing.TAP)
        self.is_pressing = True
        await table.wait(HOLD)
        self.is_pressing = False
        self.picked += (self.places[target],)
        return True
