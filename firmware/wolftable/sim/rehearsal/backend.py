"""The physical table under a rehearsal: what acts are done to, and what the trace reads."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from typing import Protocol

from wolftable.app.wired_panel import WiredPanel
from wolftable.core.clock import Clock
from wolftable.hardware.board import Colour
from wolftable.hardware.events import Fault
from wolftable.output.screen.frames import Frame
from wolftable.sim.emulator import Emulator
from wolftable.sim.emulator.costs import slow_pi
from wolftable.sim.players.acts import Act, Lift, Mend, Press, Put, Release, Strike
from wolftable.sim.players.cards import BANK_CARD, UIDS
from wolftable.storage.settings import Settings
from wolftable.table.panel import Panel
from wolftable_wiring.build import Build

_CARD_NAMES = {uid: name for name, uid in UIDS.items()}
_PAYMENT_SAK = 0x20


class Backend(Protocol):
    """The hardware under a rehearsal: emulated chips, or plain values in a test."""

    @property
    def clock(self) -> Clock: ...

    def switch_on(self, settings: Settings) -> AbstractContextManager[Panel]:
        """Opens the panel for a block. After a power cut, closing it has no effect."""

    def cut_power_at(self, moment: int) -> None: ...

    def check_power(self) -> None:
        """Raises `PowerCut` if one is due."""

    def do(self, act: Put | Lift | Press | Release | Strike | Mend) -> None: ...

    def cards_on(self, reader: int) -> tuple[str, ...]: ...

    def frame(self) -> Frame | None:
        """The last frame to have reached the screen whole."""

    def screen(self) -> bytes: ...

    def lamps(self) -> tuple[Colour, ...]: ...


class EmulatedBackend:
    """The real drivers, on emulated chips."""

    def __init__(
        self, build: Build, seed: int = 0, clock: Clock | None = None, *, is_slow: bool = False
    ) -> None:
        self.emulator = emulator = Emulator(build, seed, clock, slow_pi() if is_slow else None)
        emulator.install_for(build)
        self.clock = emulator.clock
        self.now, self.act = self.clock.now, self.do
        self.cut_power_at = emulator.cut_power_at
        self.check_power = emulator.check_power
        self.lamps = emulator.lamps
        self.panel: WiredPanel | None = None

    @contextmanager
    def switch_on(self, settings: Settings) -> Iterator[Panel]:
        try:
            with closing(self.emulator.connect()) as board:
                self.panel = WiredPanel(board, settings)
                with closing(self.panel):
                    yield self.panel
        finally:
            self.panel = None

    def do(self, act: Act) -> None:
        emulator = self.emulator
        match act:
            case Put(reader, card):
                emulator.put(reader, UIDS[card], _PAYMENT_SAK if card == BANK_CARD else None)
            case Lift(reader):
                emulator.lift(reader)
            case Press(button):
                emulator.press(button)
            case Release(button):
                emulator.release(button)
            case Strike(fault, pod):
                emulator.strike(Fault(fault), pod)
            case Mend(fault, pod):
                emulator.mend(fault, pod)

    def cards_on(self, reader: int) -> tuple[str, ...]:
        return tuple(_CARD_NAMES.get(uid, "stranger") for uid in self.emulator.tags(reader))

    def screen(self) -> bytes:
        """The screen's memory, which a panel that is switched off does not show."""
        memory = self.emulator.screen_memory()
        return memory if self.emulator.screen.is_lit() else bytes(len(memory))

    def frame(self) -> Frame | None:
        frame = self.panel and self.panel.hardware.drawn
        return frame if isinstance(frame, Frame) else None
