"""Eight table-hours of random acts on emulated chips, for each game. Memory should stay flat."""

import gc
import logging
import resource
import sys
from collections import Counter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from harness import on_all_cores
from support.evening import Evening
from support.monkey import find_the_lobby, meddle
from wolftable_engine.deal import Variant

HOURS, QUARTER = 8, 900


def run(game):
    logging.disable()
    rng, phases, lost, memory = Random(game), Counter(), 0, []
    with TemporaryDirectory() as folder:
        evening = Evening(Path(folder), chips=True, game=game)
        evening.wait(1)
        for _ in range(HOURS):
            for _ in range(4):
                meddle(evening, rng, QUARTER)
                lost += not find_the_lobby(evening)
                phases.update(each["phase"] for each in evening.trace if "say" in each)
                evening.trace[:] = [each for each in evening.trace if "shows" in each][-1:]
            gc.collect()
            memory.append(
                (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, len(gc.get_objects()))
            )
        evening.rehearsal.close()
    print(f"{game}: {evening.now / 3600:.1f} hours, no way back to the lobby {lost} times")
    print(f"  lines said: {dict(phases)}")
    print("  peak MB after each hour:", *(f"{peak / 1024:.1f}" for peak, _ in memory))
    print("  objects after each hour:", *(count for _, count in memory), flush=True)
    return lost


if __name__ == "__main__":
    sys.exit(any(on_all_cores(run, [(game,) for game in Variant])))
