"""A seeded monkey plays the simulator through the page's orders, and each game is audited.

python benchmarks/monkey.py [GAMES [FIRST_SEED]]
python benchmarks/monkey.py planted    # shows that each check finds a fault that is put in
"""

import logging
import sys
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import harness  # noqa: F401
from support import page_audit
from support.page_monkey import play, random_plan
from wolftable.sim.simulator.sight import seen_by
from wolftable_engine.bots.lies import lies


def as_dealt(player, whole):
    sight = seen_by(player, whole)
    own = {player.seat: player.hands.view.card} if player.seat in sight.faces else {}
    return replace(sight, faces={**sight.faces, **own})


def by_its_kind(game, remarks, glimpses):
    looks = [it for it in remarks if it.kind == "look" and game.deal.seats[it.by - 1] != "seer"]
    return [*lies(game, remarks, glimpses), *looks]


PLANTED = {
    page_audit.FALSE_CARD: ("host.seen_by", as_dealt),
    page_audit.FALSE_LIE: ("summary.lies", by_its_kind),
    page_audit.LOST_MOVE: ("taps.TapGuard.allows", lambda *_: True),
    page_audit.STALL: ("breakages.Breakages.added_to", lambda _, hint, *__: hint),
}


def audited(seed):
    with TemporaryDirectory() as folder:
        return play(seed, Path(folder, "games.sqlite"))


def run(games=300, first=0):
    kinds, done, failed = Counter(), Counter(), Counter(dict.fromkeys(page_audit.CHECKS, 0))
    for seed in range(first, first + games):
        (audit, counts), plan = audited(seed), random_plan(seed)
        kinds[" ".join(plan[key] for key in ("game", "build", "moves"))] += 1
        done.update(counts)
        done.update(audit.counts)
        failed.update({check for check, _ in audit.failures})
        for check, what in audit.failures:
            print(f"seed {seed}, {plan['role']}: {check}: {what}", flush=True)
        if (played := kinds.total()) % 50 == 0 or played == games:
            print(f"{played} games in {time.process_time():.0f} s of CPU: {dict(kinds)}")
            print(f"  done: {dict(done)}")
            print(f"  games with a failure: {dict(failed)}", flush=True)
    return failed.total() + done["faults in bots"]


def run_planted(most_games=40):
    missed = 0
    for check, (name, fault) in PLANTED.items():
        with patch(f"wolftable.sim.simulator.{name}", fault):
            games = ((seed, dict(audited(seed)[0].failures)) for seed in range(most_games))
            found = next((f"seed {seed}: {it[check]}" for seed, it in games if check in it), None)
        print(f"{check}: {found or 'NOT FOUND'}", flush=True)
        missed += not found
    return missed


if __name__ == "__main__":
    logging.getLogger("wolftable.scenes").setLevel(logging.ERROR)
    arguments = sys.argv[1:]
    sys.exit(bool(run_planted() if arguments == ["planted"] else run(*map(int, arguments))))
