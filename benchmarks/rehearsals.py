"""Random records, rehearsed on emulated chips, against what `replay` makes of them."""

import sys

from harness import on_all_cores
from support.games import WAYS
from wolftable.core.errors import TableError

GAMES = {
    "cards": 200,
    "buttons": 200,
    "slips": 50,
    "classic": 100,
    "starter": 25,
    "starter-classic": 25,
}


def differs(name, seed):
    way = WAYS[name]
    record = way.record(seed)
    try:
        played = way.rehearse(record, chips=True, seed=seed, traced=False)
    except TableError:
        return True
    return way.gist(played.record) != way.gist(record)


def main():
    failures = 0
    for name in sys.argv[1:] or GAMES:
        results = on_all_cores(differs, [(name, seed) for seed in range(GAMES[name])])
        seeds = [seed for seed, is_different in enumerate(results) if is_different]
        print(f"{name:16} {len(results):4} games, {len(seeds)} differ", *seeds, flush=True)
        failures += len(seeds)
    return failures


if __name__ == "__main__":
    sys.exit(main() > 0)
