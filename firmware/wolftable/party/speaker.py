"""A party's only output: the table's page, which plays the voice and the sounds."""

from collections.abc import Sequence

from wolftable.core.clock import NEVER, SECOND
from wolftable.hardware.events import Fault, Trouble
from wolftable.output.sound.library import AMBIENCE
from wolftable.output.voice.lines import Manner
from wolftable.phones.reception import Reception
from wolftable.table import Table
from wolftable.table.outputs import Command, Hush, Say, Sound
from wolftable.web.json import Json


class PageSpeaker:
    """A `Panel` with no pods. With no page that may sound, it is a speaker that has dropped out."""

    def __init__(self, reception: Reception) -> None:
        self.caption = ""
        self._reception = reception
        self._is_needed = self._was_missed = False

    def work(self) -> int:
        return NEVER if self._is_missed == self._was_missed else 0

    def sensed(self) -> list[Trouble]:
        if self._is_missed == self._was_missed:
            return []
        self._was_missed = self._is_missed
        return [Trouble(Fault.NO_SPEAKER, mended=not self._is_missed)]

    def present(self, table: Table, commands: Sequence[Command]) -> None:
        self._is_needed = table.match is not None or table.announcer.manner is Manner.CARDBOARD
        if events := [*filter(None, map(self._event_of, commands))]:
            for page in self._reception.sounding:
                page.tell(*events)

    @property
    def _is_missed(self) -> bool:
        return self._is_needed and not self._reception.sounding

    def _event_of(self, command: Command) -> Json | None:
        match command:
            case Say(speech):
                self.caption = speech.text
                return {"voice": [(at / SECOND, clip) for at, clip in speech.clips]}
            case Hush():
                self.caption = ""
                return {"voice": []}
            case Sound(name) if name != AMBIENCE:
                return {"chime": name}
        return None
