"""The file that a game is written in."""

from wolftable_engine.record import Record, Round
from wolftable_engine.records.reading import LARGEST_RECORD, read_record
from wolftable_engine.records.replaying import replay
from wolftable_engine.records.writing import write_record

__all__ = ["LARGEST_RECORD", "Record", "Round", "read_record", "replay", "write_record"]
