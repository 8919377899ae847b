"""What the loop needs of a table's inputs and outputs."""

from collections.abc import Sequence
from typing import Protocol

from wolftable.table.gestures import Input
from wolftable.table.outputs import Command
from wolftable.table.table import Table


class Panel(Protocol):
    """A table's inputs and outputs: drivers on a board, phones, or plain values in a test."""

    def work(self) -> int:
        """Does what is due, and says when to come back."""

    def sensed(self) -> Sequence[Input]: ...

    def present(self, table: Table, commands: Sequence[Command]) -> None: ...
