"""Asking for one thing, by voice, screen and terminal at once, since any of them may be broken."""

from collections.abc import Callable
from dataclasses import dataclass

from wolftable.core.clock import SECOND
from wolftable.doctor.evidence import CheckKind, CheckStep
from wolftable.hardware.events import TABLE_BUTTON, Fault, ReaderState, Reading, Trouble
from wolftable.output.screen.frames import Border, Notice
from wolftable.output.voice.lines import line
from wolftable.table import Event, Hold, Table, Tap
from wolftable.table.gestures import HOLD

PATIENCE = 15 * SECOND
"""How long to wait for an answer, from the end of the question."""


@dataclass
class Guide:
    table: Table
    show: Callable[[CheckStep], None]

    def ask(self, step: CheckStep, patience: int = PATIENCE) -> int:
        """Shows and says a step, and gives the moment at which to stop waiting."""
        id = f"doctor.{step.ask}"
        frame = Border if step.ask in (CheckKind.SCREEN, CheckKind.GLOW) else Notice
        self.table.draw(frame(id=id, title=step.title, text=step.text))
        self.show(step)
        words = line(id, pod=step.pod) if step.ask is CheckKind.BUTTON else line(id)
        return self.table.announce(words) + patience

    async def press(self, until: int) -> tuple[frozenset[int], bool]:
        """Every number under which one press arrived, and whether it was a hold."""
        table, arrived = self.table, set[int]()
        with table.prompt((TABLE_BUTTON, *table.health.pods), swells=False) as prompt:
            while event := await table.event(until):
                if (button := prompt.pressed(event)) is not None:
                    arrived.add(button)
                elif isinstance(event, Tap | Hold) and prompt.counts(event.button, event.began):
                    # The table button's own hold takes far longer than a seat's.
                    return frozenset(arrived), table.now - event.began >= HOLD
        return frozenset(), False

    async def yes_or_no(self, until: int) -> bool | None:
        """Waits for a tap (yes) or a hold (no). Any button will do, since some may be dead."""
        buttons, is_hold = await self.press(until)
        return not is_hold if buttons else None

    async def card(self, until: int) -> frozenset[int]:
        """The reader at which a card turns up, unless a hold skips the step."""
        table = self.table
        with table.prompt(table.health.pods, swells=False) as prompt:
            while (event := await table.event(until)) and not prompt.held(event):
                if readers := _readers_with_a_card(event):
                    return frozenset(readers)
        return frozenset()


def _readers_with_a_card(event: Event) -> tuple[int, ...]:
    match event:
        case Reading(pod, ReaderState.CARD | ReaderState.UNREADABLE, revived=False):
            return (pod,)
        case Trouble(Fault.WEAK_ANTENNA, pods, mended=False):
            return pods
    return ()
