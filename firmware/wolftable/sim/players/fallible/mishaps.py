"""What nobody asked for: sleeves, elbows, restless hands, pauses and power cuts."""

from collections.abc import Mapping

from wolftable.core.clock import SECOND
from wolftable.core.script import Script
from wolftable.hardware.events import TABLE_BUTTON
from wolftable.sim.players.acts import POWER_CUT, Strike
from wolftable.sim.players.fallible import habits
from wolftable.sim.players.fallible.cardboard import Cardboard
from wolftable.sim.players.fallible.habits import Habit, Span
from wolftable.sim.players.fallible.person import Person
from wolftable.sim.players.fallible.room import Room
from wolftable_engine.places import Seat

_BY_DAY = (6.0, 11.0)


class Mishaps:
    def __init__(self, room: Room, people: Mapping[Seat, Person], cards: Cardboard) -> None:
        self.fouled: set[Seat] = set()
        """The seats whose cards were picked up by day, on purpose."""
        self._room = room
        self._luck = room.luck
        self._people = people
        self._cards = cards

    def brush(self, within: Span) -> None:
        person = self._people[self._luck.choice([*self._people])]
        if not person.is_pressing and self._luck.shows(Habit.BRUSH):
            self._later(within, person.press(habits.BRUSH))

    def nudge(self, within: Span) -> None:
        if self._cards.at_dawn and self._luck.shows(Habit.NUDGE):
            seat = self._luck.choice([*self._people])
            self._later(within, self._cards.lift(seat, habits.NUDGE))

    def fiddle_by_day(self) -> None:
        self.nudge(_BY_DAY)
        one, other, third = self._luck.sample([*self._people], 3)
        if self._cards.at_dawn and self._luck.shows(Habit.SWAP_BY_DAY):
            self.fouled |= {one, other}
            self._later(_BY_DAY, self._cards.exchange(one, other, at_night=False))
        if self._cards.at_dawn and self._luck.shows(Habit.LIFT_BY_DAY):
            self.fouled.add(third)
            self._later(_BY_DAY, self._cards.lift(third, (0.5, 3.0)))

    def turn_cards_over(self) -> None:
        for seat in self._people if self._cards.at_dawn else ():
            if self._luck.shows(Habit.TURN_OVER):
                self._later((1.0, 8.0), self._cards.lift(seat, habits.DAWDLE))

    def interrupt(self, within: Span) -> None:
        if self._luck.shows(Habit.PAUSE):
            self._later(within, self._room.tap(TABLE_BUTTON))
        elif self._luck.shows(Habit.POWER_CUT):
            self._later(within, self._cut_power())

    async def end_pause(self) -> None:
        room = self._room
        await room.take_time(habits.DAWDLE)
        while room.frame.startswith(("pause", "menu")):
            await room.tap(TABLE_BUTTON)
            await room.wait(2 * SECOND)

    async def _cut_power(self) -> None:
        self._room.tabletop.act(Strike(POWER_CUT))

    def _later(self, within: Span, doing: Script[object]) -> None:
        self._room.start(doing, after=self._luck.time(within))
