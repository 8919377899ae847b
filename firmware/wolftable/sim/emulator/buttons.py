"""A push button, which pulls its line low."""

from random import Random

from wolftable.core.clock import MILLISECOND
from wolftable.sim.emulator.timeline import Timeline

CHATTER = (MILLISECOND, 10 * MILLISECOND)
PULSE = (100, 900)
BETWEEN_PULSES = (50 * MILLISECOND, 500 * MILLISECOND)


class Button:
    def __init__(self, timeline: Timeline, random: Random) -> None:
        self.held = self.stuck = self.noisy = False
        self._timeline = timeline
        self._random = random
        self._settles_at = 0
        self._pulse = range(0)

    def move(self, held: bool) -> None:
        if self.noisy and held != self.held:
            self._settles_at = self._timeline.catch_up() + self._random.randint(*CHATTER)
        self.held = held

    def level(self) -> bool:
        if self.noisy and not self.stuck:
            return self._noisy_level(self._timeline.catch_up())
        return not (self.held or self.stuck)

    def _noisy_level(self, now: int) -> bool:
        random = self._random
        if now < self._settles_at:
            return random.random() < 0.5
        while now >= self._pulse.stop:
            begins = self._pulse.stop + random.randint(*BETWEEN_PULSES)
            self._pulse = range(begins, begins + random.randint(*PULSE))
        return not (self.held or now in self._pulse)
