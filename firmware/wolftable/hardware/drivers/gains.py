"""The thorough self-test's search for a receiver gain at which a poor reader does better."""

from collections.abc import Callable
from dataclasses import dataclass

from wolftable.core.clock import Clock
from wolftable.hardware.drivers.readers.hub import ChipStatus, ReaderHub
from wolftable.hardware.drivers.readers.iso14443 import POWER_UP, Found
from wolftable.hardware.drivers.survey import STEADY_RATE, WEAK_RATE, Survey
from wolftable.hardware.drivers.tasks import Steps, wait
from wolftable_wiring.build import GAINS

GAIN_READS, GAIN_MISSES = 12, 3
"""A gain passes if fewer of that many tries miss than that."""
CLEAN_READS = 60
"""A gain cures a flaky reader if none of that many tries misses. Luck could pass a shorter run."""


@dataclass
class GainSearch:
    """Tries readers at other gains, and leaves each at the one in the settings."""

    hub: ReaderHub
    clock: Clock
    read: Callable[[int], Steps[Found | ChipStatus]]
    own_gain: int

    def better_gains(self, survey: Survey) -> Steps[dict[int, int]]:
        """By pod, for the readers that another gain helps."""
        return (yield from self._for_the_weak(survey)) | (yield from self._for_the_flaky(survey))

    def _for_the_weak(self, survey: Survey) -> Steps[dict[int, int]]:
        """Tries every gain on the weak and silent readers, and gives those that another helps."""
        gains = {}
        for pod, finds in survey.items():
            if finds.tries and (finds.read_rate or 0) < WEAK_RATE:
                passed = []
                for gain in GAINS:
                    if (yield from self._reads_well(pod, gain)):
                        passed.append(gain)
                if passed and self.own_gain not in passed:
                    gains[pod] = passed[0]
        return gains

    def _for_the_flaky(self, survey: Survey) -> Steps[dict[int, int]]:
        """Tries the other gains on the flaky readers, and gives those that one of them cures."""
        rates = {pod: finds.read_rate or 0 for pod, finds in survey.items()}
        working = [pod for pod, rate in rates.items() if rate >= WEAK_RATE]
        own = self.own_gain
        flaky = []
        for pod in working:
            if rates[pod] < STEADY_RATE and not (yield from self._never_misses(pod, own)):
                flaky.append(pod)
        gains: dict[int, int] = {}
        for gain in GAINS:
            if not flaky or gain == own:
                continue
            if gain < own and not (yield from self._suits(working, gain)):
                continue  # One gain holds for all, and a lower one must not silence another reader.
            for pod in flaky:
                if (yield from self._never_misses(pod, gain)):
                    gains[pod] = gain
            flaky = [pod for pod in flaky if pod not in gains]
        return gains

    def _suits(self, pods: list[int], gain: int) -> Steps[bool]:
        for pod in pods:
            if not (yield from self._reads_well(pod, gain)):
                return False
        return True

    def _never_misses(self, pod: int, gain: int) -> Steps[bool]:
        return self._reads_well(pod, gain, CLEAN_READS, too_many=1)

    def _reads_well(
        self, pod: int, gain: int, tries: int = GAIN_READS, too_many: int = GAIN_MISSES
    ) -> Steps[bool]:
        self.hub.configure(pod, gain)
        misses = 0
        for _ in range(tries):
            yield from wait(self.clock, POWER_UP)
            misses += not isinstance((yield from self.read(pod)), bytes)
            if misses == too_many:
                break
        self.hub.configure(pod)
        return misses < too_many
