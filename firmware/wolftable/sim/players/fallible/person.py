"""One player's finger on the seat's button, and their eyelids."""

from collections.abc import Callable

from wolftable.core.clock import MILLISECOND, NEVER, SECOND
from wolftable.sim.players.acts import Press, Release
from wolftable.sim.players.fallible import habits
from wolftable.sim.players.fallible.habits import Habit, Span
from wolftable.sim.players.fallible.room import Heard, Room

_A_HOLD = 600 * MILLISECOND
_A_GLANCE = 100 * MILLISECOND


class Person:
    def __init__(self, room: Room, seat: int, thinking: Span) -> None:
        self.seat = seat
        self.thinking = thinking
        self.eyes_open_until = NEVER
        self.is_pressing = False
        self._room = room
        self._luck = room.luck

    @property
    def is_looking(self) -> bool:
        return self._room.now < self.eyes_open_until

    def open_eyes(self) -> None:
        self.eyes_open_until = NEVER

    def close_eyes(self, told: Heard) -> None:
        if self.is_looking:
            self.eyes_open_until = told.end + self._luck.time(habits.REACTION)

    async def await_turn(self, question: Heard) -> None:
        """Waits as long as it takes this time to answer a question that needs no thought."""
        if self._luck.shows(Habit.EARLY):
            return
        await self._room.react(to=question.end)
        if self._luck.shows(Habit.LATE):
            await self._room.take_time(habits.LATENESS)

    async def free_finger(self) -> None:
        while self.is_pressing:
            await self._room.wait(_A_GLANCE)

    async def press(self, span: Span, while_: Callable[[], bool] = lambda: False) -> None:
        room = self._room
        await self.free_finger()
        self.is_pressing = True
        room.tabletop.act(Press(self.seat))
        await room.until(lambda: not while_(), 20 * SECOND)
        await room.take_time(span)
        room.tabletop.act(Release(self.seat))
        await room.take_time(habits.BETWEEN_TAPS)
        self.is_pressing = False

    async def tap(self) -> None:
        await self.press(self._length(habits.TAP, habits.BRIEF_TAP, habits.LONG_TAP))
        if self._luck.shows(Habit.TWICE):
            await self.press(habits.TAP)

    async def hold(self) -> None:
        await self.press(self._length(habits.HOLD, habits.BRIEF_HOLD, habits.LONG_HOLD))

    async def insist(self, frame: str) -> None:
        """Holds, and holds again if nothing comes of it."""
        while self._room.frame == frame:
            await self.hold()
            await self._room.react()

    async def steer(self, frame: str, key: str) -> str | None:
        """Gives the item that was taken. It is another, if a tap lingered into a hold there."""
        room, pointer = self._room, self._pointer()
        while True:
            await self.free_finger()
            if room.frame != frame or self._pointer() != pointer or not room.shows["choice"]:
                return None
            lit, began = room.shows["choice"], room.now
            room.start(self.hold() if lit == key else self.tap())
            await room.wait(MILLISECOND)
            while self.is_pressing and self._pointer() == pointer:
                await room.until(lambda: self._pointer() != pointer, _A_GLANCE)
            if self._pointer() != pointer:
                return str(lit) if room.now - began >= _A_HOLD else None
            if key in (lit, room.shows["choice"]):
                await room.take_time(habits.REACH)

    def _pointer(self) -> object:
        """All that stays the same on the screen until an item is taken."""
        shows = self._room.shows
        return shows["id"], shows.get("picked"), shows.get("choice") is None

    def _length(self, usual: Span, brief: Span, long: Span) -> Span:
        if self._luck.shows(Habit.TOO_BRIEF):
            return brief
        return long if self._luck.shows(Habit.TOO_LONG) else usual
