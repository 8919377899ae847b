"""What could be heard and seen at the table, as one JSON object after another."""

from collections.abc import Callable, Sequence
from typing import Any

from wolftable.app.loop import Loop
from wolftable.core.clock import SECOND
from wolftable.output.screen.frames import Blank, Frame
from wolftable.sim.players.hands import Happening
from wolftable.sim.rehearsal.backend import Bench
from wolftable.table import Phase
from wolftable.table.outputs import Cue, Say, Sound


class Trace:
    def __init__(self, bench: Bench) -> None:
        self.listeners: list[Callable[[Happening], None]] = []
        self.phase = Phase.LOBBY
        self.last_said = ""
        self._bench = bench
        self._frame: Frame | None = None
        self._lamps = bench.lamps()

    def note(self, moment: int, what: dict[str, Any]) -> Happening:
        happening = {"t": moment / SECOND, "phase": self.phase.value, **what}
        for listener in self.listeners:
            listener(happening)
        return happening

    def observe(self, loop: Loop | None) -> Sequence[Happening]:
        """Notes what is new after a tick. Gives what was said and shown, for hands to go by."""
        bench, happenings = self._bench, []
        if loop:
            self.phase = loop.table.show.phase
            if loop.cues:
                happenings = self._listen(loop.cues)
        if (frame := bench.frame()) is not self._frame:
            self._frame = frame
            what = {"screen": bench.screen().hex(), "shows": (frame or Blank()).as_json()}
            happenings.append(self.note(bench.clock.now(), what))
        if self.listeners and (lamps := bench.lamps()) != self._lamps:
            self._lamps = lamps
            self.note(bench.clock.now(), {"lamps": lamps})
        return happenings

    def _listen(self, cues: Sequence[Cue]) -> list[Happening]:
        heard = sorted(
            (cue for cue in cues if isinstance(cue, Say | Sound)), key=lambda cue: cue.at
        )
        return [self.note(cue.at, self._sound_of(cue)) for cue in heard]

    def _sound_of(self, cue: Say | Sound) -> dict[str, Any]:
        if isinstance(cue, Sound):
            return {"sound": cue.name}
        speech = cue.speech
        self.last_said = speech.text
        return {
            "say": speech.text,
            "line": speech.line.as_json(),
            "seconds": speech.duration / SECOND,
        }
