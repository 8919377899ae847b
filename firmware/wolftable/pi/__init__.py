"""A real Raspberry Pi's pins, buses and sound cards."""

from wolftable.pi.board import open_board

__all__ = ["open_board"]
