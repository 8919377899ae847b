"""What the benchmarks share. Importing it puts the tests' `support` package on the path."""

import sys
from multiprocessing import Pool
from pathlib import Path

ROOT = Path(__file__).parents[1]
sys.path.append(str(ROOT / "tests"))


def on_all_cores(work, jobs):
    with Pool() as pool:
        return pool.starmap(work, jobs, chunksize=1)


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]
