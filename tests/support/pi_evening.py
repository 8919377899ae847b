"""Runs `wolftable play` on a stand-in Pi, with hands that act a record out. Use a subprocess.

    python -m support.pi_evening FOLDER RECORD LINE [MISSING_PACKAGE]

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
from wolftable.sim.rehearsal.backend import ChipBench
from wolftable.sim.rehearsal.trace import Trace
from wolftable.storage.record_file import load_record
from wolftable_wiring.build import full

folder, record, stop_at, *missing = sys.argv[1:]
bench = ChipBench(full())
bench.now, bench.act = bench.clock.now, bench.do
trace = Trace(bench)
actors = Actors(bench, full(), load_record(record)).play()


class LoopWithHands(Loop):
    hands_due = 0

    def tick(self):
        deadline = super().tick()
        bench.panel = self._panel
        for happening in [*trace.observe(self), None]:
            if happening and "line" in happening:
                print(happening["line"]["id"], flush=True)
                if happening["line"]["id"] == stop_at:
                    sys.stdin.readline()
            if actors.cr_frame and (happening or bench.now() >= self.hands_due):
                self.step_hands(happening)
        return deadline

    def step_hands(self, happening):
        try:
            self.hands_due = actors.send(happening).until
        except StopIteration:
            bench.do(Press(TABLE_BUTTON))


actors.send(None)
become_a_pi(bench.emulator, Path(folder), without=missing)
wolftable.app.startup.Loop = LoopWithHands
try:
    main(["play"])
finally:
    table = bench.emulator
    is_lit = table.fields_on or any(map(any, table.lamps())) or any(table.screen_pixels())
    print("lit" if is_lit else "dark")
