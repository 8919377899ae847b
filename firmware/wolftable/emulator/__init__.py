"""A table's chips, wires and cards, emulated at the level of pins, registers and radio frames."""

from wolftable.emulator.emulator import Emulator, PowerCut
from wolftable.emulator.traffic import Transfer

__all__ = ["Emulator", "PowerCut", "Transfer"]
