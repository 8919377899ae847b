"""The emulator's public face: what a program, a person or a test can do to the table."""

from wolftable.hardware.board import Board, Colour
from wolftable.hardware.events import Fault
from wolftable.sim.emulator.board import EmulatedBoard
from wolftable.sim.emulator.faults import inject
from wolftable.sim.emulator.machine import Machine, find


class Emulator(Machine):
    """An emulated table, which can be connected to, handled, watched and broken."""

    def connect(self) -> Board:
        """Gives a starting program its board. An earlier program loses its own, as if killed."""
        self.disconnect_program()
        board = EmulatedBoard(self)
        self.disconnect_program = board.disconnect
        return board

    def lift(self, reader: int) -> bytes | None:
        if not (tags := self.tags(reader)):
            return None
        self.take_away(tags[-1])
        return tags[-1]

    def tags(self, reader: int) -> tuple[bytes, ...]:
        """The UIDs of the tags on a reader, from the bottom up."""
        self.timeline.catch_up()
        return tuple(tag.uid for tag in find(self.readers, "reader", reader).antenna.tags)

    def press(self, button: int) -> None:
        find(self.buttons, "button", button).move(held=True)

    def release(self, button: int) -> None:
        find(self.buttons, "button", button).move(held=False)

    def lamps(self) -> tuple[Colour, ...]:
        self.timeline.catch_up()
        return self._lamps.colours()

    def screen_memory(self) -> bytes:
        return self.screen.memory()

    def screen_pixels(self) -> bytes:
        return self.screen.pixels()

    @property
    def fields_on(self) -> frozenset[int]:
        self.timeline.catch_up()
        return frozenset(self.fields.on)

    def hear(self) -> bytes:
        """What the speaker has played since the last call. The first starts the tape."""
        self.audio.pump()
        tape = bytes(self.audio.tape)
        self.audio.record()
        return tape

    def strike(self, fault: Fault, pod: int | None = None) -> None:
        inject(self, fault, pod, broken=True)

    def mend(self, fault: Fault, pod: int | None = None) -> None:
        inject(self, fault, pod, broken=False)
