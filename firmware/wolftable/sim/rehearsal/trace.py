"""The trace: all that could be heard and seen at the table, as one JSON object after another."""

from collections.abc import Callable, Sequence
from typing import Any

from wolftable.app.loop import Loop
from wolftable.core.clock import SECOND
from wolftable.output.screen.frames import Blank, Frame
from wolftable.sim.players.hands import TraceEvent
from wolftable.sim.rehearsal.backend import Backend
from wolftable.table import Phase
from wolftable.table.outputs import Command, Say, Sound


class Trace:
    def __init__(self, backend: Backend) -> None:
        self.listeners: list[Callable[[TraceEvent], None]] = []
        self.phase = Phase.LOBBY
        self.last_said = ""
        self._backend = backend
        self._frame: Frame | None = None
        self._lamps = backend.lamps()

    def note(self, moment: int, what: dict[str, Any]) -> TraceEvent:
        event = {"t": moment / SECOND, "phase": self.phase.value, **what}
        for listener in self.listeners:
            listener(event)
        return event

    def observe(self, loop: Loop | None) -> Sequence[TraceEvent]:
        """Notes what is new after a tick. Gives what was said and shown, for the players."""
        backend, events = self._backend, []
        if loop:
            self.phase = loop.table.outputs.phase
            if loop.commands:
                events = self._listen(loop.commands)
        if (frame := backend.frame()) is not self._frame:
            self._frame = frame
            what = {"screen": backend.screen().hex(), "shows": (frame or Blank()).as_json()}
            events.append(self.note(backend.clock.now(), what))
        if self.listeners and (lamps := backend.lamps()) != self._lamps:
            self._lamps = lamps
            self.note(backend.clock.now(), {"lamps": lamps})
        return events

    def _listen(self, commands: Sequence[Command]) -> list[TraceEvent]:
        heard = sorted(
            (command for command in commands if isinstance(command, Say | Sound)),
            key=lambda command: command.at,
        )
        return [self.note(command.at, self._sound_of(command)) for command in heard]

    def _sound_of(self, command: Say | Sound) -> dict[str, Any]:
        if isinstance(command, Sound):
            return {"sound": command.name}
        speech = command.speech
        self.last_said = speech.text
        return {
            "say": speech.text,
            "line": speech.line.as_json(),
            "seconds": speech.duration / SECOND,
        }
