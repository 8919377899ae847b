"""Starting a party's scene again after a fault that nobody foresaw."""

import logging
from collections.abc import Callable
from contextlib import suppress

from wolftable.app.loop import Loop
from wolftable.core.clock import SECOND, Clock
from wolftable.core.script import Script
from wolftable.table import Activity, Table
from wolftable.table.outputs import Outputs
from wolftable.table.panel import Panel

log = logging.getLogger(__name__)

_BREATHER = SECOND
"""Keeps a fault that comes back at once from taking the whole processor."""


class RecoveringLoop:
    """A loop that treats an exception as a power cut, except that the pages stay connected."""

    def __init__(
        self, clock: Clock, panel: Panel, table: Table, scene: Callable[[Table], Script[object]]
    ) -> None:
        self._clock, self._panel, self._table, self._scene = clock, panel, table, scene
        self._loop = Loop(clock, panel, table, scene(table))

    def tick(self) -> int:
        try:
            return self._loop.tick()
        except Exception:
            log.exception("The table has stumbled. It offers the game again where it stood.")
            self._start_again()
            return self._clock.now() + _BREATHER // 10

    def close(self) -> None:
        self._loop.close()

    def _start_again(self) -> None:
        table = self._table
        with suppress(Exception):  # The scene is broken, and may fail again as it unwinds.
            self._loop.close()
        table.match, table.outputs = None, Outputs()
        table.hush()
        table.begin(Activity.RESUMING)
        self._loop = Loop(self._clock, self._panel, table, self._from_the_journal())

    async def _from_the_journal(self) -> None:
        await self._table.wait(_BREATHER)
        self._table.storage.journal.play_again()
        await self._scene(self._table)
