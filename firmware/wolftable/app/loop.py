"""The main loop, which joins a scene to a panel. Nothing in a tick ever blocks."""

from collections.abc import Sequence
from typing import Protocol

from wolftable.core.clock import NEVER, Clock
from wolftable.core.script import Script
from wolftable.hardware.events import Sensed
from wolftable.table import Event, Table
from wolftable.table.outputs import Command


class Panel(Protocol):
    """A table's inputs and outputs: drivers on a board, or plain values in a test."""

    def work(self) -> int:
        """Does what is due, and says when to come back."""

    def sensed(self) -> Sequence[Sensed]: ...

    def present(self, table: Table, commands: Sequence[Command]) -> None: ...


class Loop:
    def __init__(self, clock: Clock, panel: Panel, table: Table, scene: Script[object]) -> None:
        self.table = table
        self.is_over = False
        self.commands: Sequence[Command] = ()
        """The commands of the last tick, for whoever keeps a trace."""
        self._clock = clock
        self._panel = panel
        self._scene = scene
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
        self._step_scene(now, sensed)
        outputs = self.table.outputs
        self.commands, outputs.commands = outputs.commands, []
        self._panel.present(self.table, self.commands)
        return now

    def close(self) -> None:
        self._scene.close()

    def _step_scene(self, now: int, sensed: Sequence[Sensed]) -> None:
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
