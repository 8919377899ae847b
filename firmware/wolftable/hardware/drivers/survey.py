"""What the thorough self-test's reads found, and the faults that this points to."""

from collections import Counter
from itertools import combinations

from wolftable.hardware.drivers.readers.hub import ChipStatus
from wolftable.hardware.drivers.readers.iso14443 import Found
from wolftable.hardware.drivers.readers.rc522 import Miss
from wolftable.hardware.events import Fault, Trouble

FIRST_READS, READS = 4, 30
"""How often each reader is tried before a hard reset, and after it."""
WEAK_RATE, GOOD_RATE = 0.4, 0.7
"""Shares of tries that read the card. A try has no retry, so even a good reader misses a few."""
STEADY_RATE = 0.95
"""Below this, a reader that is not weak is flaky."""


class Finds(Counter[Found | ChipStatus]):
    """What one reader found in a survey, or what was wrong with it, and how often."""

    @property
    def uids(self) -> Counter[bytes]:
        return Counter({found: n for found, n in self.items() if isinstance(found, bytes)})

    @property
    def tries(self) -> int:
        return sum(n for found, n in self.items() if not isinstance(found, ChipStatus))

    @property
    def read_rate(self) -> float | None:
        if self[Miss.SILENCE] == self.tries:
            return None
        return max(self.uids.values(), default=0) / self.tries


Survey = dict[int, Finds]


def judge_cables(before: Survey, after: Survey) -> list[Trouble]:
    """The readers that work, but lost power during the surveys."""
    return [
        Trouble(Fault.LOOSE_CABLE, (pod,))
        for pod in sorted(after)
        if after[pod].tries
        and any(finds[pod][ChipStatus.UNCONFIGURED] for finds in (before, after))
    ]


def judge_cards(before: Survey, after: Survey) -> list[Trouble]:
    pods = sorted(after)
    pairs = [(a, b) for a, b in combinations(pods, 2) if after[a].uids & after[b].uids]
    troubles = [Trouble(Fault.NEIGHBOUR_READ, pair) for pair in pairs]
    for pod in pods:
        finds, rate = after[pod], after[pod].read_rate
        if rate is None or any(pod in pair for pair in pairs):
            continue
        if finds[Miss.STRANGER]:
            troubles.append(Trouble(Fault.NOT_A_CARD, (pod,)))
        elif finds[Miss.COLLISION] > finds.tries / 2:
            troubles.append(Trouble(Fault.STACKED_CARDS, (pod,)))
        elif finds[Miss.NOISE] == finds.tries:
            troubles.append(Trouble(Fault.READER_NOISE, (pod,)))
        elif rate < WEAK_RATE:
            troubles.append(Trouble(Fault.WEAK_ANTENNA, (pod,)))
        elif rate > GOOD_RATE and before[pod][Miss.SILENCE] == FIRST_READS:
            troubles.append(Trouble(Fault.READER_LOCKUP, (pod,)))
    return troubles
