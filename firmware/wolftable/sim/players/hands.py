"""A pair of hands with eyes and ears, working briskly but at human speed."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, Protocol

from wolftable.core.clock import MILLISECOND, NEVER, SECOND
from wolftable.core.script import Wait
from wolftable.hardware.events import TABLE_BUTTON
from wolftable.sim.players.acts import Act, Lift, Press, Put, Release

TraceEvent = Mapping[str, Any]
"""A line of the trace."""

REACTION = 700 * MILLISECOND
TOUCH = 250 * MILLISECOND
_TAP_DOWN = 90 * MILLISECOND
_TAP_UP = 243 * MILLISECOND
_HOLD = 800 * MILLISECOND
_LOOK = SECOND


class Tabletop(Protocol):
    """What hands can reach."""

    def now(self) -> int: ...

    def act(self, act: Act) -> None: ...

    def cards_on(self, reader: int) -> tuple[str, ...]:
        """From the bottom up."""


class Hands:
    """Presses and card moves at a person's speed, with what was last heard and seen."""

    def __init__(
        self, tabletop: Tabletop, hear: Callable[[str, Mapping[str, Any]], None] | None = None
    ) -> None:
        self.tabletop = tabletop
        self.shows: TraceEvent = {"id": ""}
        self.quiet_from = 0
        self._hear = hear

    @property
    def now(self) -> int:
        return self.tabletop.now()

    @property
    def frame(self) -> str:
        return str(self.shows["id"])

    async def listen(self, until: int = NEVER) -> None:
        """Waits for the table to say or show something, or for the time."""
        event: TraceEvent | None = await Wait(until)
        if event and "shows" in event:
            self.shows = event["shows"]
        elif event and "line" in event:
            self.quiet_from = round((event["t"] + event["seconds"]) * SECOND)
            if self._hear:
                self._hear(event["line"]["id"], event["line"]["args"])

    async def until(self, condition: Callable[[], object], patience: int) -> bool:
        """Whether it came about in time."""
        end = self.now + patience
        while not condition() and self.now < end:
            await self.listen(end)
        return bool(condition())

    async def wait(self, duration: int) -> None:
        await self.until(lambda: False, duration)

    async def press(self, buttons: Collection[int], duration: int) -> None:
        for button in buttons:
            self.tabletop.act(Press(button))
        await self.wait(duration)
        for button in buttons:
            self.tabletop.act(Release(button))
        await self.wait(_TAP_UP)

    async def tap(self, *buttons: int) -> None:
        await self.press(buttons, _TAP_DOWN)

    async def hold(self, *buttons: int) -> None:
        await self.press(buttons, _HOLD)

    async def steer(self, button: int, frame: str, key: str) -> bool:
        """Taps until the pointer is on an item, and takes it. False if the pointer goes away."""
        if not await self.until(lambda: self.frame == frame, 2 * SECOND):
            return False
        await self.wait(REACTION)
        while self.frame == frame and (lit := self.shows["choice"]) is not None:
            if lit == key:
                await self.hold(button)
                return True
            await self.tap(button)
            if not await self._sees_move_from(lit):
                break
        return False

    async def _sees_move_from(self, lit: str) -> bool:
        return await self.until(lambda: self.shows.get("choice") != lit, SECOND)

    async def use_menu(self, button: int, *path: tuple[str, str]) -> bool:
        """Opens the menu, takes an item on each frame of the path, and closes it again."""
        await self.tap(TABLE_BUTTON)
        for frame, key in path:
            if not await self.steer(button, frame, key):
                return False
        if await self.until(lambda: self.frame == path[0][0], 5 * SECOND):
            await self.tap(TABLE_BUTTON)
        return True

    async def put(self, reader: int, card: str) -> None:
        self.tabletop.act(Put(reader, card))
        await self.wait(TOUCH)

    async def take(self, reader: int) -> str | None:
        """Clears a reader, and keeps the card that lay at the bottom."""
        cards = self.tabletop.cards_on(reader)
        for _ in cards:
            self.tabletop.act(Lift(reader))
        await self.wait(TOUCH)
        return cards[0] if cards else None

    async def look_at(self, reader: int) -> None:
        if card := await self.take(reader):
            await self.wait(_LOOK - TOUCH)
            await self.put(reader, card)

    async def show_to(self, reader: int, card: str) -> None:
        """Taps a card on a reader."""
        await self.put(reader, card)
        await self.wait(REACTION - TOUCH)
        await self.take(reader)

    async def exchange(self, one: int, other: int) -> None:
        first, second = await self.take(one), await self.take(other)
        for reader, card in ((one, second), (other, first)):
            if card:
                await self.put(reader, card)
