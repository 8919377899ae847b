"""The parts that have been broken in the workshop, and what the hint has to say of them."""

from collections.abc import Callable
from dataclasses import replace

from wolftable.core.clock import NEVER, SECOND
from wolftable.hardware.events import TABLE_BUTTON, Fault
from wolftable.hardware.faults import INJECTABLE
from wolftable.sim.emulator.faults import USUAL_SECONDS, Argument, argument_of
from wolftable.sim.players.acts import Mend, Strike
from wolftable.sim.simulator.hints import Action, Hint
from wolftable.table.views import Activity

_SCREEN_FAULTS = (Fault.OLED_NO_ACK, Fault.OLED_WRONG_CHIP)
_MENUS = (Activity.MENU, Activity.PAUSED, Activity.RESUMING)
_HELD_UP = (
    *(Activity.DEALING, Activity.GATHERING, Activity.LAYING_DOWN),
    *(Activity.SHOWING_CARD, Activity.GOODBYE),
)
"""Where a broken part may keep the table for good."""


class Breakages:
    """The faults that have been struck, until they are mended or pass by themselves."""

    def __init__(self, now: Callable[[], int]) -> None:
        self._now = now
        self._ends: dict[Mend, int] = {}

    @property
    def mends(self) -> list[Mend]:
        """One for each fault that the table has now."""
        return [mend for mend, end in self._ends.items() if self._now() < end]

    def note(self, act: Strike | Mend) -> None:
        if isinstance(act, Mend):
            self._ends.pop(act, None)
        elif isinstance(act.fault, Fault):
            usual = USUAL_SECONDS.get(act.fault)
            end = self._now() + (act.pod or usual) * SECOND if usual else NEVER
            self._ends[Mend(act.fault, act.pod)] = end

    def is_stuck(self, button: int) -> bool:
        """A fault that names no pod strikes the first."""
        stuck = (mend.pod for mend in self.mends if mend.fault is Fault.BUTTON_STUCK)
        return any(button == (1 if pod is None else pod) for pod in stuck)

    def added_to(self, hint: Hint, activity: Activity, own_button: int) -> Hint:
        """Any hint offers to mend them. It names those that are in the way of what it asks."""
        if not (mends := self.mends):
            return hint
        warnings: list[str] = []
        actions = hint.actions
        if activity in _HELD_UP:
            warnings += map(described, mends)
        elif activity in _MENUS:
            if any(mend.fault in _SCREEN_FAULTS for mend in mends):
                warnings.append("The screen is broken.")
            if self.is_stuck(TABLE_BUTTON):
                warnings.append("The table's button is stuck.")
                actions = tuple(each for each in actions if each[0] is not Action.TABLE_BUTTON)
        elif hint.asks and self.is_stuck(own_button):
            warnings.append("Your button is stuck, so the table cannot hear you.")
        mend = (Action.MEND, "Mend it" if len(mends) == 1 else "Mend them all")
        return replace(hint, text=" ".join([*warnings, hint.text]), actions=(*actions, mend))


def name_of(mend: Mend) -> str:
    """As an act writes it."""
    return mend.fault if mend.pod is None else f"{mend.fault}:{mend.pod}"


def described(mend: Mend) -> str:
    summary, part = INJECTABLE[mend.fault].summary, argument_of(mend.fault)
    if mend.fault is Fault.BUTTON_STUCK and mend.pod == TABLE_BUTTON:
        return "The table's button is stuck."
    is_numbered = mend.pod and part is not Argument.SECONDS
    return f"{part.title()} {mend.pod}: {summary}" if is_numbered else summary
