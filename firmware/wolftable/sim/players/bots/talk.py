"""Table talk: one bot at a time, slowly enough to be read."""

from typing import NoReturn

from wolftable.core.clock import MILLISECOND, NEVER, SECOND
from wolftable.core.script import Wait
from wolftable.sim.players.bots.bot import Bot
from wolftable.sim.players.bots.party import Party
from wolftable.sim.players.bots.room import News
from wolftable_engine.bots.remarks import TEMPLATES, Remark, RemarkKind
from wolftable_engine.bots.stories import TELLING

TALKING_STEPS = ("day.talk", "trial.open", "trial.defend")

_BREATH = 1200 * MILLISECOND
_A_LETTER = 45 * MILLISECOND
_FOR_A_PERSON_TO_ANSWER = 8 * SECOND


class Conversation:
    def __init__(self, party: Party) -> None:
        self._party = party
        self._room = party.room
        self._next = party.rng.choice(self._room.living)
        self._free_from = 0
        self._lull: tuple[int, int] | None = None
        """The step at which nobody had anything more to say, and since when."""
        self._defended: object = None
        self._room.listeners.append(self._hear)

    @property
    def has_died_down(self) -> bool:
        return self._lull is not None and self._lull[0] == self._room.steps

    def has_been_quiet_for(self, duration: int) -> bool:
        now = self._room.surface.now()
        return self._lull is not None and self.has_died_down and now >= self._lull[1] + duration

    async def run(self) -> NoReturn:
        room = self._room
        while True:
            now, due = room.surface.now(), max(self._free_from, room.quiet_from)
            if room.step not in TALKING_STEPS or room.has_ended or self.has_died_down:
                await Wait(NEVER if self._lull is None else now + SECOND // 2)
            elif now < due:
                await Wait(min(due, now + SECOND // 2))  # An answer cuts the wait short.
            elif remark := self._defence() or self._next_remark():
                room.say(remark)
            else:
                self._lull = room.steps, now

    def _hear(self, news: News) -> None:
        self._lull = None
        if isinstance(news, Remark):
            reading = _BREATH + _A_LETTER * len(TEMPLATES[news.kind])
            if news.kind is RemarkKind.QUESTION and news.seat == self._party.person:
                reading += _FOR_A_PERSON_TO_ANSWER
            self._free_from = self._room.surface.now() + reading
            self._next = self._follower(news)

    def _follower(self, remark: Remark) -> int:
        """Whoever is asked answers, and a story is told in one go."""
        if remark.kind is RemarkKind.QUESTION:
            return remark.seat
        return remark.by if remark.kind in TELLING else remark.by + 1

    def _defence(self) -> Remark | None:
        accusation = self._room.accusation
        if self._room.step != "trial.defend" or not accusation or accusation is self._defended:
            return None
        self._defended = accusation
        accused = (bot for bot in self._party.bots if bot.seat == accusation.target)
        return next((bot.juror.defend() for bot in accused), None)

    def _next_remark(self) -> Remark | None:
        def clockwise(bot: Bot) -> int:
            return (bot.seat - self._next) % self._room.public.players

        remarks = (bot.mind.speak() for bot in sorted(self._party.bots, key=clockwise))
        return next(filter(None, remarks), None)
