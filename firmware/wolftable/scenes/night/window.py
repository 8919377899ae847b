"""One turn of a call: its words, its fixed time, and the choice made meanwhile."""

from dataclasses import replace
from typing import NoReturn

from wolftable.core.clock import SECOND, whole_seconds
from wolftable.core.script import Wait, race
from wolftable.output.voice.lines import Line, has_line, line
from wolftable.scenes import pacing
from wolftable.scenes.night.awake import Awake
from wolftable.scenes.night.choosing import Choosing
from wolftable.scenes.night.decoy import Decoy
from wolftable.scenes.night.display import NightDisplay
from wolftable.scenes.night.grace import Graces
from wolftable.storage.journal import Match
from wolftable.table import Activity, Table
from wolftable_engine.asks import Turn, Wake


class Window:
    def __init__(self, table: Table, match: Match, wake: Wake, turn: Turn, begins: int) -> None:
        self._table = table
        self._call = wake.call
        self._turn = turn
        self._begins = begins
        self._display = NightDisplay(table, match, wake.call, turn)
        self._awake: Awake = (Choosing if wake.seats else Decoy)(table, match, wake, turn)
        self._lines = self._words()
        lengths = [table.announcer.speech(each).duration for each in self._lines]
        window = pacing.TIMES[match.setup.pace].window(turn, match.with_cards)
        self._ends = begins + sum(lengths) + window
        # Secrets wait for the end of "wake up", in case the last role is slow to close its eyes.
        self._eyes_open = begins + (lengths[0] if self._is_first else 0)

    async def run(self, graces: Graces) -> int:
        """Gives the planned moment at which the turn was over."""
        self._table.begin(Activity.NIGHT, call=self._call, turn=self._turn)
        moment = await race(
            self._awake.choose(self._eyes_open), self._keep_time(graces), self._keep_showing()
        )
        self._awake.finish()
        self._show()
        return moment

    @property
    def _is_first(self) -> bool:
        return self._turn == self._call.turns[0]

    def _words(self) -> list[Line]:
        keys = ["wake", "about", self._turn.name] if self._is_first else [self._turn.name]
        ids = [f"{self._call.name}.{key}" for key in keys]
        return [line(id) for id in ids if has_line(id) or not id.endswith(".about")]

    async def _keep_time(self, graces: Graces) -> int:
        moment = self._begins
        for words in self._lines:
            moment = await self._table.say_at(moment, words)
        return await graces.follow(self._call, self._turn, self._ends, self._awake.is_busy)

    async def _keep_showing(self) -> NoReturn:
        while True:
            self._show()
            now = self._table.now
            next_second = now + ((self._ends - now) % SECOND or SECOND)
            await Wait(min(next_second, self._eyes_open) if now < self._eyes_open else next_second)

    def _show(self) -> None:
        now = self._table.now
        seconds = max(0, whole_seconds(self._ends - now))
        length = whole_seconds(self._ends - self._begins)
        self._table.status = replace(self._table.status, picked=self._awake.picked)
        self._display.show(self._awake if now >= self._eyes_open else None, seconds, length)
