"""A table's chips, wires and cards, emulated at the level of pins, registers and radio frames."""

from wolftable.sim.emulator.emulator import Emulator
from wolftable.sim.emulator.machine import PowerCut
from wolftable.sim.emulator.traffic import Transfer

__all__ = ["Emulator", "PowerCut", "Transfer"]
