"""How real time becomes the table's: its speed, its stops, and skipping ahead."""

import time

from wolftable.core.clock import SECOND
from wolftable.sim.simulator.catalogue import SPEEDS
from wolftable.sim.simulator.hints import Action
from wolftable.sim.simulator.session import STEP, Session
from wolftable.table.views import Activity, Phase

SKIPPING = 40
"""Slower than a laptop can go, so that how long a skipped call takes tells nothing about it."""
LONGEST_STRETCH = 0.04
"""Seconds of work, after which the pages get their turn."""


class Timekeeper:
    """Runs a session's clock, and stops it for whatever the person has to answer."""

    def __init__(self, longest_stretch: float) -> None:
        self.speed: float = 1
        self.skip: Action | None = None
        self.is_away = False
        """The start screen is open over the game."""
        self._longest_stretch = longest_stretch
        self._owed = 0.0

    @property
    def pace(self) -> float:
        if self.is_away:
            return 0
        if self.skip is Action.SKIP_TO_THE_END:
            return SPEEDS[-1]
        return max(self.speed, SKIPPING) if self.skip else self.speed

    def state(self, session: Session) -> str:
        if not self.pace:
            return "stopped"
        return "skipping" if self.skip else "waiting" if session.is_waiting() else "running"

    def start(self) -> None:
        self.speed, self.skip, self.is_away, self._owed = self.speed or 1, None, False, 0

    def run(self, session: Session, seconds: float) -> None:
        """Lets so much real time go by at the table, or as much as the computer manages."""
        self._owed += seconds * self.pace * SECOND
        deadline = time.monotonic() + self._longest_stretch
        while self._owed >= 1 and time.monotonic() < deadline:
            if session.is_waiting():
                self.skip = None
                break
            before, began = self.skip and _milestone(session), session.rehearsal.now()
            session.step(min(STEP, round(self._owed)))
            self._owed -= session.rehearsal.now() - began
            if before and self._has_skipped_enough(session, before):
                self.skip = None
                break
        self._owed = min(self._owed, 0)

    def _has_skipped_enough(self, session: Session, before: tuple[object, ...]) -> bool:
        views, now = session.views, _milestone(session)
        if self.skip is Action.SKIP_TO_THE_END:
            return views.game.phase is Phase.END or session.hint().asks
        is_woken = bool(now[0]) and not before[0]
        is_dealing = views.activity is Activity.DEALING
        return is_woken or is_dealing or now[1:] != before[1:] or session.hint().asks


def _milestone(session: Session) -> tuple[object, ...]:
    """A skip ends when you are woken, or when any of the rest changes."""
    game, is_called = session.views.game, bool(session.person.player.hands.view.awake)
    return is_called, game.phase is Phase.NIGHT, game.phase is Phase.END, game.winners
