"""Rehearses a record, and saves what the speaker played: mixdown.py RECORD OUT.wav"""

import sys
import wave
from array import array

from harness import ROOT
from support.rehearsing import record_sound, rehearse
from wolftable.hardware.board import SAMPLE_RATE
from wolftable.storage.record_file import load_record

if __name__ == "__main__":
    first_game = ROOT / "seeds/wolftable_seeds/games/one-night-first-game.toml"
    *source, out = sys.argv[1:]
    played = rehearse(load_record(*source or [first_game]), chips=True, prepare=record_sound)
    tape = played.rehearsal.backend.emulator.audio.tape
    with wave.open(out, "wb") as file:
        file.setparams((1, 2, SAMPLE_RATE, 0, "NONE", ""))
        file.writeframes(tape)
    peak = max(map(abs, array("h", tape)))
    seconds = len(tape) / 2 / SAMPLE_RATE
    print(f"{out}: {seconds:.0f} s, {len(played.lines)} lines, peak {peak} of 32767")
