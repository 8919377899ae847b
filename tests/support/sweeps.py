"""Sweeps that the suite samples, and that `benchmarks/sweeps.py` runs at their full size."""

import os

FULL_SIZE = "WOLFTABLE_FULL_SWEEPS"


def sweep(cases, sample):
    """All the cases if that variable is 1, and otherwise only the sample."""
    return cases if os.environ.get(FULL_SIZE) == "1" else sample
