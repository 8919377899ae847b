"""A record, sorted by the cues at which hands have to act."""

from collections import defaultdict
from dataclasses import dataclass, field

from wolftable_engine.game import night_calls
from wolftable_engine.moves import Move, Slip
from wolftable_engine.places import Seat
from wolftable_engine.records import Record, replay


@dataclass
class CuedMove:
    """What is done in one turn of a call."""

    frame: str = ""
    seat: Seat = 0
    move: Move | None = None
    slips: list[Slip] = field(default_factory=list)


def cue_sheet(record: Record) -> dict[tuple[int, str], CuedMove]:
    """By the round, and the id of the line that opens the turn."""
    found: defaultdict[tuple[int, str], CuedMove] = defaultdict(CuedMove)
    for deed in replay(record).deeds:
        if deed.move is None:
            continue
        call = next(call for call in night_calls(record.deal, deed.round) if call.name == deed.role)
        turns = [turn.name for turn in call.turns]
        cues = {turn: (deed.round, f"{call.name}.{turn}") for turn in turns}
        cues[turns[0]] = (deed.round, f"{call.name}.wake")
        if isinstance(deed.move, Slip):
            found[cues[turns[-1]]].slips.append(deed.move)
            continue
        unused = (turn for turn in turns if cues[turn] not in found)
        turn = deed.move.verb if deed.move.verb in turns else next(unused)
        found[cues[turn]] = CuedMove(f"night.{call.name}.{turn}", deed.seats[0], deed.move)
    return dict(found)
