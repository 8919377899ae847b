"""What a running table says and shows, written as it happens, as in a rehearsal's trace."""

import json
import logging
from collections.abc import Sequence
from typing import TextIO

from wolftable.core.clock import SECOND
from wolftable.output.screen.frames import Frame
from wolftable.table.outputs import Command, Say

_log = logging.getLogger(__name__)


class Transcript:
    def __init__(self, file: TextIO) -> None:
        self._file: TextIO | None = file
        self._shown: object = None

    def follow(self, now: int, commands: Sequence[Command], drawn: object) -> None:
        """Takes a tick's commands, and the last frame to have reached the screen whole."""
        for command in commands:
            if isinstance(command, Say):
                speech = command.speech
                seconds = speech.duration / SECOND
                self._write(
                    command.at, say=speech.text, line=speech.line.as_json(), seconds=seconds
                )
        if drawn is not self._shown and isinstance(drawn, Frame):
            self._shown = drawn
            self._write(now, shows=drawn.as_json())

    def _write(self, moment: int, **what: object) -> None:
        if self._file is None:
            return
        try:
            print(json.dumps({"t": moment / SECOND, **what}), file=self._file, flush=True)
        except OSError as error:  # The game matters more.
            _log.warning("The transcript ends here: %s.", error.strerror)
            self._file = None
