"""Which mistake in a multiplexer's address wires would send pods where they turned up."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import combinations, product

from wolftable.doctor.evidence import Arrivals
from wolftable.hardware.events import Mux
from wolftable_wiring.build import Build

_BITS = range(4)


@dataclass(frozen=True)
class Swapped:
    one: int
    other: int

    @property
    def bits(self) -> tuple[int, ...]:
        return self.one, self.other

    def reaches(self, address: int) -> int:
        differ = (address >> self.one ^ address >> self.other) & 1
        return address ^ (differ << self.one | differ << self.other)


@dataclass(frozen=True)
class Off:
    bit: int
    level: int

    @property
    def bits(self) -> tuple[int, ...]:
        return (self.bit,)

    def reaches(self, address: int) -> int:
        return address & ~(1 << self.bit) | self.level << self.bit


Miswiring = Swapped | Off


def arrivals_of(pod: int, miswiring: Miswiring, build: Build) -> frozenset[int]:
    """The numbers under which a pod would turn up."""
    return frozenset(
        number
        for number in build.pod_numbers
        if miswiring.reaches(build.channel(number)) == build.channel(pod)
    )


def explanations(arrivals: Arrivals, build: Build) -> list[Miswiring]:
    """The miswirings that fit every pod that turned up. One that did not may be unplugged."""
    seen = {pod: numbers for pod, numbers in arrivals.items() if numbers}
    if all(numbers == {pod} for pod, numbers in seen.items()):
        return []
    return [
        miswiring
        for miswiring in _miswirings()
        if all(arrivals_of(pod, miswiring, build) == numbers for pod, numbers in seen.items())
    ]


def wires_that_hide(pods: Collection[int], mux: Mux, build: Build) -> tuple[str, ...]:
    """The address wires that could put just these pods out of reach, by leading past the last."""
    bits = {
        bit
        for swap in _miswirings()
        if isinstance(swap, Swapped)
        and {pod for pod in build.pod_numbers if not arrivals_of(pod, swap, build)} == set(pods)
        for bit in swap.bits
    }
    return tuple(mux.signals[bit] for bit in sorted(bits))


def _miswirings() -> Iterator[Miswiring]:
    yield from (Swapped(*bits) for bits in combinations(_BITS, 2))
    yield from (Off(bit, level) for bit, level in product(_BITS, (0, 1)))
