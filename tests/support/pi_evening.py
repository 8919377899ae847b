"""Runs `wolftable play` on a stand-in Pi, with hands that act a record out. Use a subprocess.

    python -m support.pi_evening FOLDER RECORD LINE

It prints each line's id. At LINE it waits for a line of input, so that a test can send a signal.
When the record is played out, the table button is held. Last, it prints whether all is dark.
"""

import sys
from pathlib import Path

import wolftable.app.startup
from support.stand_ins import become_a_pi
from wolftable.app.loop import Loop
from wolftable.cli import main
from wolftable.hardware.events import TABLE_BUTTON
from wolftable.sim.players.actors import Actors
from wolftable.sim.players.acts import Press
from wolftable.sim.rehearsal.backend import EmulatedBackend
from wolftable.sim.rehearsal.trace import Trace
from wolftable.storage.record_file import load_record
from wolftable_wiring.build import full

folder, record, stop_at = sys.argv[1:]
backend = EmulatedBackend(full())
backend.now, backend.act = backend.clock.now, backend.do
trace = Trace(backend)
actors = Actors(backend, full(), load_record(record)).play()


class LoopWithHands(Loop):
    hands_due = 0

    def tick(self):
        deadline = super().tick()
        backend.panel = self._panel._wired
        for event in [*trace.observe(self), None]:
            if event and "line" in event:
                print(event["line"]["id"], flush=True)
                if event["line"]["id"] == stop_at:
                    sys.stdin.readline()
            if actors.cr_frame and (event or backend.now() >= self.hands_due):
                self.step_hands(event)
        return deadline

    def step_hands(self, event):
        try:
            self.hands_due = actors.send(event).until
        except StopIteration:
            backend.do(Press(TABLE_BUTTON))


actors.send(None)
become_a_pi(backend.emulator, Path(folder))
wolftable.app.startup.Loop = LoopWithHands
try:
    main(["play"])
finally:
    table = backend.emulator
    is_lit = table.fields_on or any(map(any, table.lamps())) or any(table.screen_pixels())
    print("lit" if is_lit else "dark")
