"""The bots' part in a game: each thing that the table asks, answered with cards and buttons."""

from typing import NoReturn

from wolftable.core.clock import MILLISECOND, NEVER, SECOND
from wolftable.core.script import Wait, race
from wolftable.sim.players.bots.bot import Bot
from wolftable.sim.players.bots.chores import Chores
from wolftable.sim.players.bots.party import Party
from wolftable.sim.players.bots.talk import Conversation
from wolftable.sim.players.hands import REACTION, TOUCH, Hands
from wolftable_engine.bots.referee import GLIMPSING
from wolftable_engine.roles import Role

_A_HOLD_NOT_A_TAP = 400 * MILLISECOND
_ROOM_FOR_A_PERSON = 3 * SECOND


class Playing:
    def __init__(self, party: Party) -> None:
        self.talk = Conversation(party)
        self._party = party
        self._room = party.room
        self._hands = Hands(party.room.surface)
        self._answered = 0

    async def play(self) -> None:
        """From the deal to the end of the game."""
        await race(
            Chores(self._party).run(), self.talk.run(), self._answer(), self._let_girl_peek()
        )

    @property
    def _is_still_asked(self) -> bool:
        return self._answered == self._room.steps

    async def _answer(self) -> NoReturn:
        while True:
            await self._hands.until(lambda: not self._is_still_asked, NEVER)
            self._answered = self._room.steps
            match "" if self._room.has_ended else self._room.step:
                case "night":
                    await self._take_turn()
                case "day.talk":
                    await self._call_the_vote()
                case "vote.point":
                    await self._point()
                case "vote.ask":
                    await self._own_up_to_pointing()
                case "trial.open":
                    await self._accuse()
                case "trial.who-seconds":
                    await self._second()
                case "trial.defend":
                    await self._rest_case()
                case "trial.hands":
                    await self._raise_hands()

    async def _after(self, duration: int) -> bool:
        """Whether the table is still asking the same thing after so long."""
        return not await self._hands.until(lambda: not self._is_still_asked, duration)

    async def _once_quiet(self) -> bool:
        room, hands = self._room, self._hands
        while hands.now < room.quiet_from + TOUCH:
            if not await self._after(room.quiet_from + TOUCH - hands.now):
                return False
        return True

    async def _once_talked_out(self) -> bool:
        pause = _ROOM_FOR_A_PERSON if self._party.has_person else SECOND
        while not self.talk.has_been_quiet_for(pause) or self._room.surface.down:
            if not await self._after(TOUCH):
                return False
        return True

    async def _take_turn(self) -> None:
        """One of those awake steers. If a person is among them, the person does."""
        party, call, turn = self._party, self._room.call, self._room.turn
        if not (call and turn and party.called() and await self._once_quiet()):
            return
        awake = [bot for bot in party.bots if bot.eyes.is_called]
        for bot in () if party.person in party.called() else awake:
            hands = party.hands_of(bot.seat)
            if (choice := bot.eyes.open_choice) and self._is_still_asked:
                legal = [move.targets for move in choice.moves]
                picked = bot.eyes.progress.picked
                targets = bot.mind.choose(call.name, turn.name, legal)
                if targets[: len(picked)] != picked:  # It was interrupted half way.
                    targets = next(each for each in legal if each[: len(picked)] == picked)
                await (hands.choose(targets) if targets in legal else hands.choose_nobody())
            elif turn.name == "check" and self._room.with_cards:
                await hands.check_own_card()

    async def _let_girl_peek(self) -> NoReturn:
        party, room, peeked = self._party, self._room, 0
        while True:
            await Wait(NEVER)
            if room.is_watched and peeked < room.round:
                peeked = room.round
                for girl in (bot for bot in party.bots if bot.eyes.card is Role.LITTLE_GIRL):
                    await party.hands_of(girl.seat).wait(2 * SECOND)
                    if girl.juror.peeks() and room.is_watched:
                        await party.peek(girl.seat, party.rng.random() < GLIMPSING)

    async def _call_the_vote(self) -> None:
        while await self._after(TOUCH):
            if self._is_vote_wanted():
                await self._hands.hold(*(self._room.pods[bot.seat] for bot in self._party.bots))

    def _is_vote_wanted(self) -> bool:
        party, surface = self._party, self._room.surface
        if party.person is None or not party.has_person:
            return self.talk.has_been_quiet_for(SECOND)
        since = surface.down.get(self._room.pods[party.person], NEVER)
        return surface.now() - since >= _A_HOLD_NOT_A_TAP

    async def _point(self) -> None:
        """All at once: a person must not get to see the others' fingers first."""
        party, pointing = self._party, self._room.pointing
        while party.has_person and party.person not in pointing:
            if not await self._after(TOUCH // 2):
                return
        self._make_up_minds()

    def _make_up_minds(self) -> None:
        for bot in self._party.bots:
            if bot.seat not in self._room.pointing:
                self._room.pointing[bot.seat] = bot.mind.vote()

    async def _own_up_to_pointing(self) -> None:
        """A person who has pointed has the tap made for them."""
        room = self._room
        self._make_up_minds()
        if await self._after(SECOND):
            voters = [seat for seat, target in room.pointing.items() if target == room.subject]
            await self._hands.tap(*(room.pods[seat] for seat in voters))

    def _in_any_order(self) -> list[Bot]:
        bots = self._party.bots
        return self._party.rng.sample(bots, len(bots))

    async def _accuse(self) -> None:
        while await self._once_talked_out() and await self._after(REACTION):
            for bot in self._in_any_order():
                if accused := bot.juror.accuse():
                    await self._party.hands_of(bot.seat).accuse(accused)
                    break

    async def _second(self) -> None:
        accusation = self._room.accusation
        if not accusation or not await self._after(_ROOM_FOR_A_PERSON):
            return
        for bot in self._in_any_order():
            if self._is_still_asked and bot.juror.seconds(accusation.target):
                await self._hands.hold(self._room.pods[bot.seat])

    async def _rest_case(self) -> None:
        accused = self._room.subject
        if accused and accused != self._party.person and await self._once_talked_out():
            await self._hands.hold(self._room.pods[accused])

    async def _raise_hands(self) -> None:
        accusation = self._room.accusation
        if accusation and await self._after(SECOND):
            bots = [bot for bot in self._party.bots if bot.juror.raises_hand(accusation.target)]
            await self._party.hands_of(accusation.seat).keep_down(*(bot.seat for bot in bots))
