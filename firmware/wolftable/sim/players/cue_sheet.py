"""A record, sorted by the cues at which hands have to act."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from wolftable_engine.asks import Call, Turn
from wolftable_engine.choice import LegalMove
from wolftable_engine.game import Game, night_calls
from wolftable_engine.moves import Slip
from wolftable_engine.places import Seat
from wolftable_engine.records import Record, replay


@dataclass
class CuedMove:
    """What is done in one turn of a call."""

    frame: str = ""
    seat: Seat = 0
    legal: LegalMove | None = None
    """With a seat but no move, that seat chooses nobody."""
    slips: list[Slip] = field(default_factory=list)


def cue_sheet(record: Record) -> dict[tuple[int, str], CuedMove]:
    """By the round, and the id of the line that opens the turn."""
    found: defaultdict[tuple[int, str], CuedMove] = defaultdict(CuedMove)
    game = replay(record)
    for beat in game.beats:
        call, cue = beat.call, _cue(beat.round, beat.call, beat.turn)
        if isinstance(beat.move, Slip):
            found[cue].slips.append(beat.move)
        elif beat.move:
            frame = f"night.{call.name}.{beat.turn}"
            found[cue] = CuedMove(frame, beat.seats[0], LegalMove(beat.move, beat.effects))
    for round_ in range(1, len(record.rounds) + 1):
        for call, turn, seat in _waited_for(game, round_):
            cued = found[_cue(round_, call, turn.name)]
            cued.frame, cued.seat = f"night.{call.name}.{turn.name}", cued.seat or seat
    return dict(found)


def _cue(round_: int, call: Call, turn: str) -> tuple[int, str]:
    return round_, f"{call.name}.{'wake' if turn == call.turns[0].name else turn}"


def _waited_for(game: Game, round_: int) -> Iterator[tuple[Call, Turn, Seat]]:
    """The turns in which the table has to be told of a pass, each with a seat that can tell it."""
    dead = {death.seat for death in game.deaths if death.round < round_}
    for call in night_calls(game.deal, round_):
        dealt = (seat for seat, card in enumerate(game.deal.seats, start=1) if card is call.role)
        seat = next((seat for seat in dealt if seat not in dead), None)
        for turn in call.turns:
            if seat and (turn.changes_role or turn.always_awake) and not turn.seldom:
                yield call, turn, seat
