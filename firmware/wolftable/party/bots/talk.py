"""The bots' turns to speak: one at a time, slowly enough to be read."""

from typing import NoReturn

from wolftable.core.clock import NEVER
from wolftable.core.script import Wait
from wolftable.party.bots.circle import Circle
from wolftable.sim.players.bots.talk import next_speaker, pause_after


class Floor:
    """The talk while the table asks one thing."""

    def __init__(self, circle: Circle) -> None:
        self._circle = circle
        self._quiet_since = NEVER
        """When the last bot had nothing to say."""

    async def run(self) -> NoReturn:
        circle = self._circle
        while True:
            await self.once_free()
            heard = len(circle.statements)
            if not await self._go_round():
                self._quiet_since = circle.doors.now()
                while len(circle.statements) == heard:
                    await Wait(NEVER)
                self._quiet_since = NEVER

    async def once_free(self) -> None:
        """Until the voice has finished, and the last statement has been read."""
        while self._circle.doors.now() < (moment := self._free_from):
            await Wait(moment)

    async def once_talked_out(self, lull: int) -> None:
        while self._circle.doors.now() < (moment := min(self._quiet_since + lull, NEVER)):
            await Wait(moment)

    @property
    def _free_from(self) -> int:
        circle, people = self._circle, self._circle.people
        read = (
            last.at + sum(pause_after(remark, people) for remark in last.remarks)
            for last in circle.statements[-1:]
        )
        return max([circle.public.quiet_from, *read])

    async def _go_round(self) -> bool:
        """Until a bot speaks, or somebody else does. False if nobody has anything to say."""
        circle, heard = self._circle, len(self._circle.statements)
        seats = circle.game.facts.seats
        first = (
            next_speaker(circle.statements[-1].remarks[-1]) if heard else circle.rng.choice(seats)
        )
        for bot in sorted(circle.bots, key=lambda bot: (bot.seat - first) % len(seats)):
            mind = await bot.think()
            if len(circle.statements) > heard:
                return True
            if remark := mind.speak():
                await bot.say(remark)
                return True
        return False
