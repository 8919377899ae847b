"""Notices a sound card that plays faster than it was asked to, and stretches the sound to suit."""

from array import array

from wolftable.core.clock import SECOND
from wolftable.hardware.board import SAMPLE_RATE, SoundSource

RATES = (SAMPLE_RATE, 32_000, 44_100, 48_000, 72_000, 88_200, 96_000, 192_000)
"""The rates that a card may really run at. Fewer samples than were asked for mean a busy Pi."""
WINDOW = 2 * SECOND
TOLERANCE = 0.04


class Resampler:
    """A `SoundSource` that counts what is pulled from it, and gives it at the card's true rate."""

    def __init__(self, source: SoundSource) -> None:
        self.rate = SAMPLE_RATE
        self._source = source
        self._pulled = 0
        self._mark: tuple[int, int] | None = None
        """When the count began, and what had been pulled by then."""
        self._ends = array("h", (0, 0))
        """The two samples that the last pull ended between."""
        self._phase = 0.0

    def __call__(self, count: int) -> bytes:
        self._pulled += count
        return self._source(count) if self.rate == SAMPLE_RATE else self._stretched(count)

    def measure(self, now: int) -> None:
        """Follows the card's rate. Call it often, but only while the card plays."""
        if self._mark is None:
            self._mark = now, self._pulled
        elif (elapsed := now - self._mark[0]) >= WINDOW:
            seen = (self._pulled - self._mark[1]) * SECOND / elapsed
            nearest = min(RATES, key=lambda rate: abs(seen - rate))
            if abs(seen - nearest) < TOLERANCE * nearest:
                self.rate = nearest
            self._mark = now, self._pulled

    def interrupt(self) -> None:
        """Drops the count so far, which a gap in the playing would spoil."""
        self._mark = None

    def _stretched(self, count: int) -> bytes:
        """Draws straight lines between the source's samples."""
        step, phase = SAMPLE_RATE / self.rate, self._phase
        fresh, self._phase = divmod(phase + count * step, 1)
        known = self._ends + array("h", self._source(int(fresh)))
        self._ends = known[-2:]
        if not any(known):
            return bytes(2 * count)
        places = (divmod(phase + index * step, 1) for index in range(count))
        return array("h", [_between(known, int(at), part) for at, part in places]).tobytes()


def _between(samples: "array[int]", at: int, part: float) -> int:
    return round(samples[at] + (samples[at + 1] - samples[at]) * part)
