"""A hundred games on emulated chips, with the power cut ten times in each."""

import sys
from collections import Counter
from random import Random

from harness import on_all_cores
from support.games import WAYS
from wolftable.errors import TableError
from wolftable.settings import Pace

GAMES, TIMED_CUTS, COMMIT_CUTS = 100, 7, 3
NAMES = ("cards", "buttons", "classic", "slips")


def play(seed):
    """Whether the verdict held, and the phase in which each cut struck."""
    way, chance = WAYS[NAMES[seed % len(NAMES)]], Random(seed)
    record = way.record(seed)
    uncut = way.rehearse(record, seed=seed, pace=Pace.BRISK)
    moments = [chance.uniform(0, uncut.trace[-1]["t"] - 1) for _ in range(TIMED_CUTS)]
    # The table is dark for a second after each cut, and a cut in the dark would not count.
    cuts = [f"power-cut@{moment + 1.1 * n:.6f}" for n, moment in enumerate(sorted(moments))]
    sides = chance.sample(range(1, uncut.stage.commit_sides), COMMIT_CUTS)
    try:
        played = way.rehearse(
            record,
            chips=True,
            seed=seed,
            pace=Pace.BRISK,
            faults=cuts,
            prepare=lambda stage: stage.cut_at_commit_sides.update(sides),
        )
    except TableError:
        return False, []
    struck = [each["phase"] for each in played.trace if each.get("fault") == "power-cut"]
    return way.gist(played.record) == way.gist(record), struck


def main():
    results = on_all_cores(play, [(seed,) for seed in range(GAMES)])
    phases = Counter(phase for _, struck in results for phase in struck)
    failures = [seed for seed, (held, _) in enumerate(results) if not held]
    print(f"{GAMES} games, {phases.total()} cuts: {dict(phases)}")
    print(f"{len(failures)} verdicts differ", *failures)
    return len(failures)


if __name__ == "__main__":
    sys.exit(main() > 0)
