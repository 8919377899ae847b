"""What everyone at the table hears and sees, and the things that they are doing all at once."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from wolftable.core.clock import NEVER, SECOND
from wolftable.core.script import Script, Wait
from wolftable.sim.players.fallible.habits import Luck, Span
from wolftable.sim.players.hands import Hands, Tabletop, TraceEvent

OPEN_TO_COMPLAINT = ("vote.tally", "end.dies", "end.nobody-dies")
"""The frames that show the votes, and say how to mend one."""

_UNDERSTOOD_IN = SECOND // 2


@dataclass(frozen=True)
class Heard:
    """A spoken line. Its id tells the situation, and its words the manner."""

    id: str
    args: Mapping[str, Any]
    words: str
    start: int
    end: int

    def says(self, *phrases: str) -> bool:
        return any(phrase in self.words.lower() for phrase in phrases)


class Room(Hands):
    """One pair of eyes and ears for all. Only `attend` is sent events; the doings just look."""

    def __init__(self, tabletop: Tabletop, is_lit: Callable[[int], bool], luck: Luck) -> None:
        super().__init__(tabletop)
        self.is_lit = is_lit
        self.luck = luck
        self.said: dict[str, Heard] = {}
        """The latest of each line, by its id."""
        self.seen: dict[str, TraceEvent] = {}
        """The latest of each frame."""
        self.has_verdict = False
        self._sinking_in: deque[Heard] = deque()
        self._doings: dict[Script[object], int] = {}
        """When each is next due."""
        self._starts: dict[Script[object], int] = {}

    def start(self, doing: Script[object], after: int = 0) -> None:
        self._doings[doing] = self._starts[doing] = self.now + after

    def stop(self) -> None:
        while self._doings:
            self._doings.popitem()[0].close()

    async def attend(self) -> None:
        """Waits until something happens or is due, and lets everyone go on."""
        sinks_in = self._sinking_in[0].start + _UNDERSTOOD_IN if self._sinking_in else NEVER
        event: TraceEvent | None = await Wait(min([sinks_in, *self._doings.values()]))
        if event:
            self._notice(event)
        for doing, due in list(self._doings.items()):
            if due <= self.now or (event and self._starts[doing] <= self.now):
                try:
                    self._doings[doing] = doing.send(None).until
                except StopIteration:
                    del self._doings[doing], self._starts[doing]

    def understood(self) -> Iterator[Heard]:
        while self._sinking_in and self._sinking_in[0].start + _UNDERSTOOD_IN <= self.now:
            yield self._sinking_in.popleft()

    async def take_time(self, span: Span) -> None:
        await self.wait(self.luck.time(span))

    async def react(self, to: int = 0) -> None:
        """To what is happening now, or to a moment that is still to come."""
        await self.wait(max(0, to - self.now) + self.luck.reaction())

    async def hear_out(self) -> None:
        while self.now <= self.quiet_from:
            await self.wait(self.quiet_from - self.now + SECOND // 10)

    def _notice(self, event: TraceEvent) -> None:
        if "shows" in event:
            self.shows = self.seen[event["shows"]["id"]] = event["shows"]
        elif "line" in event:
            start, id = round(event["t"] * SECOND), event["line"]["id"]
            self.quiet_from = start + round(event["seconds"] * SECOND)
            self.said[id] = Heard(id, event["line"]["args"], event["say"], start, self.quiet_from)
            self._sinking_in.append(self.said[id])
            self.has_verdict |= event["phase"] == "end" and id not in OPEN_TO_COMPLAINT
