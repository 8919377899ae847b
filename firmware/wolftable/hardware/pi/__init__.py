"""A real Raspberry Pi's pins, buses and sound cards."""

from wolftable.hardware.pi.board import is_a_pi, open_board

__all__ = ["is_a_pi", "open_board"]
