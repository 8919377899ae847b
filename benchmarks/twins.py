"""Plays many pairs of parties that differ only in secrets, and looks for a page that can tell."""

import argparse
import sys
from collections import Counter

from harness import on_all_cores
from support.twin_parties import Twins
from wolftable_engine.values import Variant


def compare(game, seed):
    twins = Twins(game, seed, rounds=3)
    for where, difference in (leaks := twins.leaks()).items():
        print(f"{game}, seed {seed}, {where}: {difference}", flush=True)
    return bool(leaks), twins.roles_followed_to_dawn()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=200, help="of each game")
    pairs, failures = parser.parse_args().pairs, 0
    for game in Variant:
        results = on_all_cores(compare, [(game, seed) for seed in range(pairs)])
        failures += (leaky := sum(has_leak for has_leak, _ in results))
        followed = Counter(role for _, roles in results for role in roles)
        print(f"{game}: {leaky} of {pairs} pairs differ. Followed for a whole night or more:")
        print("  " + ", ".join(f"{role} {count}" for role, count in followed.most_common()))
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main())
