"""The table as scenes see it: what is sensed comes in as events, and what to show goes out."""

from wolftable.table.gestures import CardLook, Event, FirmPress, Hold, Tap
from wolftable.table.outputs import Phase
from wolftable.table.phones import Assent, Pick
from wolftable.table.status import Activity
from wolftable.table.table import Table

__all__ = [
    "Activity",
    "Assent",
    "CardLook",
    "Event",
    "FirmPress",
    "Hold",
    "Phase",
    "Pick",
    "Table",
    "Tap",
]
