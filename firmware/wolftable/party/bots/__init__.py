"""The bots at a party. Each sees what a phone in its seat would, and sends a phone's orders."""

from wolftable.party.bots.circle import Doors
from wolftable.party.bots.runner import Bots

__all__ = ["Bots", "Doors"]
