"""A Pi with an emulated table on its header, on which a test runs commands in real time."""

import json
import os
import subprocess
import sys

from real_path.kernel import Kernel
from real_path.speaker import PipedSpeaker
from wolftable.core.clock import MILLISECOND, SECOND, WallClock
from wolftable.sim.rehearsal.backend import EmulatedBackend

PATIENCE = 120 * SECOND
_BEAT = 5 * MILLISECOND
_ROUNDS_TO_NOTICE = 5
_LOGGER = '#!/bin/sh\necho "${0##*/} $*" >> "$PI_ROOT/commands.log"\n'


class Pi:
    """It runs one command at a time, and serves it only while the test waits for something."""

    def __init__(self, root, shim, build, header_chip):
        self.backend = EmulatedBackend(build, clock=WallClock())
        self.table, self.now = self.backend.emulator, self.backend.clock.now
        self.cards_on = self.backend.cards_on
        self.kernel = Kernel(root, self.table, header_chip)
        self.speaker = PipedSpeaker(self.kernel, self.backend.clock)
        self.program = None
        self._rounds = 0
        self._count_rounds(build.pins["table_button"])
        for command in ("systemctl", "amixer"):
            self.kernel.write(f"bin/{command}", _LOGGER).chmod(0o755)
        self._commands, self._output = self.kernel.write("commands.log", ""), root / "output"
        self._transcript = self.kernel.write("transcript", "").open("rb")
        self._environment = {
            "LD_PRELOAD": str(shim),
            "PI_ROOT": str(root),
            "PATH": str(root / "bin"),  # This alone, so that the real systemctl is out of reach.
            "ALSA_CONFIG_PATH": str(self.speaker.config),
            "WOLFTABLE_HOME": os.environ["WOLFTABLE_HOME"],
        }

    @property
    def output(self):
        """What the last command has printed."""
        return self._output.read_text()

    @property
    def commands(self):
        """The system's commands that have been called."""
        return self._commands.read_text().splitlines()

    @property
    def is_lit(self):
        return any(map(any, self.table.lamps()))

    @property
    def is_dark(self):
        return not (self.is_lit or self.table.fields_on or any(self.table.screen_pixels()))

    def start(self, *words):
        with self._output.open("w") as output:
            self.program = subprocess.Popen(
                [sys.executable, "-m", "wolftable", *words],
                env=self._environment,
                cwd=self.kernel.root,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )

    def run(self, *words):
        self.start(*words)
        return self.exit_status()

    def exit_status(self):
        self.wait_for(lambda: self.program.poll() is not None)
        self.kernel.close_files()
        return self.program.returncode

    def kill(self):
        self.program.kill()
        self.program.wait()
        self.kernel.close_files()

    def wait_for(self, condition, patience=PATIENCE):
        end = self.now() + patience
        while True:
            has_ended = self.program.poll() is not None
            if condition():
                return
            assert not has_ended, f"The program ended:\n{self.output}"
            assert self.now() < end, f"It did not happen:\n{self.output}"
            beat = self.now() + _BEAT
            while (left := beat - self.now()) > 0:
                self.kernel.serve(left / SECOND)
            self.speaker.play()

    def act(self, act):
        self.backend.do(act)
        self._rounds = 0

    def play(self, script, patience):
        """Runs the table until a script for hands has ended. They go by its transcript."""
        self.start("play", "--transcript", self._transcript.name)
        due = script.send(None).until

        def has_ended():
            nonlocal due
            # On a busy computer, hands wait until the table has had a look at the last act.
            while self._rounds >= _ROUNDS_TO_NOTICE:
                if not (event := self._next_event()) and self.now() < due:
                    break
                try:
                    due = script.send(event).until
                except StopIteration:
                    return True
            return False

        self.wait_for(has_ended, patience)

    def close(self):
        if self.program:
            self.kill()
        for part in (self._transcript, self.speaker, self.kernel):
            part.close()

    def _next_event(self):
        line = self._transcript.readline()
        if line.endswith(b"\n"):
            print(line.decode()[:200].strip())  # For whoever reads a failed test's output.
            return json.loads(line) | {"t": self.now() / SECOND}
        self._transcript.seek(-len(line), os.SEEK_CUR)
        return None

    def _count_rounds(self, pin):
        """The table's button is read once in every round of the buttons."""
        level = self.table.header.sensors[pin]

        def counting():
            self._rounds += 1
            return level()

        self.table.header.sensors[pin] = counting
