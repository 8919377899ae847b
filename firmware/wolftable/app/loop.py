"""The main loop, which joins a scene to a panel. A tick waits only for the disk."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext

from wolftable.core.clock import MILLISECOND, NEVER, Clock
from wolftable.core.script import Script
from wolftable.hardware.events import Edge, Reading
from wolftable.table import Event, Table
from wolftable.table.gestures import Input
from wolftable.table.outputs import Command
from wolftable.table.panel import Panel

LATE = 60 * MILLISECOND
"""Debouncing takes less. An event that is older has waited while the loop was held up."""


class Loop:
    def __init__(
        self,
        clock: Clock,
        panel: Panel,
        table: Table,
        scene: Script[object],
        covering: Callable[[], AbstractContextManager[object]] = nullcontext,
    ) -> None:
        """Each step of the scene is made inside `covering`."""
        self.table = table
        self.is_over = False
        self.commands: Sequence[Command] = ()
        """The commands of the last tick, for whoever keeps a trace."""
        self._clock = clock
        self._panel = panel
        self._scene = scene
        self._covering = covering
        self._due = 0
        self._has_begun = False

    def tick(self) -> int:
        """Reads the inputs, steps the scene, updates the outputs, and says when to come back."""
        deadline = self._panel.work()
        now = self._clock.now()
        sensed = self._panel.sensed()
        if not sensed and now < self._due:
            self.commands = ()
            return min(deadline, self._due)
        with self._covering():
            for moment, batch in _in_batches(sensed, now):
                self._catch_up_to(moment if moment < now else 0)
                self._step_scene(max(moment, self.table.now), batch)
        self._present()
        return now

    def close(self) -> None:
        self._scene.close()

    def _present(self) -> None:
        outputs = self.table.outputs
        self.commands, outputs.commands = outputs.commands, []
        self._panel.present(self.table, self.commands)

    def _catch_up_to(self, moment: int) -> None:
        """Lets the scene have the waits that ended before a late event."""
        while self.table.now < self._due < moment:
            self._step_scene(self._due, ())

    def _step_scene(self, now: int, sensed: Sequence[Input]) -> None:
        table = self.table
        table.now = now
        if not self._has_begun:
            self._has_begun = True
            self._send(None)
        for each in sensed:
            for event in table.sense(each):
                self._send(event)
        for event in table.ripened():
            self._send(event)
        self._due = min(self._send(None), table.next_gesture)

    def _send(self, event: Event | None) -> int:
        if not self.is_over:
            try:
                return self._scene.send(event).until
            except StopIteration:
                self.is_over = True
        return NEVER


def _in_batches(sensed: Sequence[Input], now: int) -> list[tuple[int, list[Input]]]:
    """The events by when the scene is to have them: now, or if they are late, at their times."""
    batches: list[tuple[int, list[Input]]] = [(now, [])]
    for each in reversed(sensed):
        if isinstance(each, Edge | Reading) and each.at < min(now - LATE, batches[0][0]):
            batches.insert(0, (each.at, []))
        batches[0][1].insert(0, each)
    return batches
