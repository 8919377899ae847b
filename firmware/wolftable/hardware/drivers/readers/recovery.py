"""Brings failing readers back, and decides what to blame."""

from wolftable.core.clock import SECOND, Clock
from wolftable.hardware.drivers.event_queue import EventQueue, RecentCount
from wolftable.hardware.drivers.readers.hub import ChipStatus, ReaderHub
from wolftable.hardware.drivers.readers.rc522 import START_UP
from wolftable.hardware.events import Fault, Trouble

RETRY = SECOND // 10
RETRY_DEAD = SECOND


class ReaderRecovery:
    def __init__(self, hub: ReaderHub, clock: Clock, events: EventQueue, sags: RecentCount) -> None:
        self._hub, self._clock, self._events, self._sags = hub, clock, events, sags
        self._resetting: set[int] = set()
        self._lost_power: set[int] = set()
        self._power_losses = {pod: RecentCount(times=2, within_seconds=600) for pod in hub.pods}
        self.failing: set[int] = set()

    def reset(self, pod: int) -> int:
        """Starts a soft reset, and gives the moment from which `prepare` can finish it."""
        self._hub.select(pod).reset()
        self._resetting.add(pod)
        return self._clock.now() + START_UP

    def prepare(self, pod: int) -> None:
        if pod in self._resetting:
            self._resetting.remove(pod)
            self._hub.configure(pod)

    def handle_failure(self, pod: int, status: ChipStatus, *, dead: bool) -> int:
        """Resets a failing reader if that can help, and says when to try it again."""
        self.failing.add(pod)
        if dead:
            self._report(pod, status)
        if status is ChipStatus.UNCONFIGURED:
            self._lost_power.add(pod)
        if status in (ChipStatus.UNCONFIGURED, ChipStatus.GARBLED):
            return self.reset(pod)
        return self._clock.now() + (RETRY_DEAD if dead else RETRY)

    def note_recovery(self, pod: int) -> None:
        """Clears the troubles of a reader that works again, and counts a loss of power."""
        self.failing.discard(pod)
        self._events.flag(Trouble(Fault.READERS_SILENT), present=False)
        self._events.flag(Trouble(Fault.READER_ABSENT, (pod,)), present=False)
        now = self._clock.now()
        # When the supply sags, or noise on the wires resets the chip, the plug is not to blame.
        excused = self._sags.lately(now) or self._hub.glitches[pod].recurs(now)
        if pod in self._lost_power and not excused:
            self._power_losses[pod].add(now)
            if self._power_losses[pod].recurs(now):
                self._events.flag(Trouble(Fault.LOOSE_CABLE, (pod,)))
        self._lost_power.discard(pod)

    def _report(self, pod: int, status: ChipStatus) -> None:
        absent = Trouble(Fault.READER_ABSENT, (pod,))
        if status is ChipStatus.GARBLED:
            self._events.flag(Trouble(Fault.SLOW_WIRING, (pod,)))
        elif status is ChipStatus.MISROUTED or absent in self._events.troubles:
            return
        elif not self._events.has(Fault.READERS_SILENT):
            all_silent = self._hub.is_all_silent()
            self._events.flag(Trouble(Fault.READERS_SILENT) if all_silent else absent)
