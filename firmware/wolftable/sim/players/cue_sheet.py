"""A record, sorted by the cues at which hands have to act."""

from collections import defaultdict
from dataclasses import dataclass, field

from wolftable_engine.choice import LegalMove
from wolftable_engine.moves import Slip
from wolftable_engine.places import Seat
from wolftable_engine.records import Record, replay


@dataclass
class CuedMove:
    """What is done in one turn of a call."""

    frame: str = ""
    seat: Seat = 0
    legal: LegalMove | None = None
    slips: list[Slip] = field(default_factory=list)


def cue_sheet(record: Record) -> dict[tuple[int, str], CuedMove]:
    """By the round, and the id of the line that opens the turn."""
    found: defaultdict[tuple[int, str], CuedMove] = defaultdict(CuedMove)
    for beat in replay(record).beats:
        call = beat.call
        opening = "wake" if beat.turn == call.turns[0].name else beat.turn
        cue = beat.round, f"{call.name}.{opening}"
        if isinstance(beat.move, Slip):
            found[cue].slips.append(beat.move)
        elif beat.move:
            frame = f"night.{call.name}.{beat.turn}"
            found[cue] = CuedMove(frame, beat.seats[0], LegalMove(beat.move, beat.effects))
    return dict(found)
