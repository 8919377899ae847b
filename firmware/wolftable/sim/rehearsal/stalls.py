"""A disk that takes its time, on the virtual clock."""

from wolftable.app.loop import Loop


class StallingLoop(Loop):
    """A loop that can be held up in a commit, while the players go on.

    Meanwhile the panel works, as the `Understudy` has it do on a real table. The scene hears
    nothing, and nothing that it has asked for is shown or said.
    """

    _held_until = 0
    _is_held = False

    def hold_up(self, duration: int) -> int:
        """Gives the moment at which the loop will go on."""
        self._held_until = max(self._held_until, self._clock.now()) + duration
        return self._held_until

    def tick(self) -> int:
        if not self._is_held:
            return super().tick()
        self._present()
        return min(self._panel.work(), self._held_until) if self._is_held else self._clock.now()

    def _present(self) -> None:
        self._is_held = self._clock.now() < self._held_until and not self.is_over
        if self._is_held:
            self.commands = ()
        else:
            super()._present()
