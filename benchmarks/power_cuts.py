"""A hundred games on emulated chips, with the power cut ten times in each."""

import sys
from collections import Counter
from itertools import pairwise
from random import Random

from harness import on_all_cores
from support.games import WAYS
from wolftable.core.clock import SECOND
from wolftable.core.errors import TableError
from wolftable.storage.settings import Pace

GAMES, TIMED_CUTS, COMMIT_CUTS = 100, 7, 3
NAMES = ("cards", "buttons", "classic", "slips")


class Saboteur:
    """Cuts the power a while after some of a game's lines, however late other cuts make them."""

    def __init__(self, uncut, rng):
        said = [each for each in uncut.trace if "line" in each]
        self._order = {}
        for index, each in enumerate(said):
            self._order.setdefault(str(each["line"]), index)
        gaps = [after["t"] - each["t"] for each, after in pairwise(said)]
        # A line is drawn by the time until the next. The last ones leave no game to cut.
        last = max(index for index in self._order.values() if index < len(gaps) - 1)
        lines = sorted(rng.choices(range(last), weights=gaps[:last], k=TIMED_CUTS))
        self._cuts = [(index, rng.uniform(0, gaps[index])) for index in lines]
        self._sides = rng.sample(range(1, uncut.rehearsal.commit_sides), COMMIT_CUTS)
        self._reached = self._armed_until = 0

    def prepare(self, rehearsal):
        self._rehearsal = rehearsal
        rehearsal.cut_at_commit_sides.update(self._sides)
        rehearsal.trace.listeners.append(self._listen)

    def _listen(self, event):
        if "line" not in event:
            return
        self._reached = max(self._reached, self._order.get(str(event["line"]), 0))
        if self._cuts and self._cuts[0][0] <= self._reached and event["t"] > self._armed_until:
            self._armed_until = event["t"] + self._cuts.pop(0)[1]
            self._rehearsal.backend.cut_power_at(round(self._armed_until * SECOND))


def play(seed):
    """Whether the verdict held, and the phase in which each cut struck."""
    way = WAYS[NAMES[seed % len(NAMES)]]
    record, how = way.record(seed), {"seed": seed, "pace": Pace.BRISK}
    saboteur = Saboteur(way.rehearse(record, **how), Random(seed))
    try:
        played = way.rehearse(record, chips=True, prepare=saboteur.prepare, **how)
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
