"""What has happened in a game: the steps it took, and the record and the deeds that follow."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from wolftable_engine.asks import Ask, Choice, Dusk, Wake
from wolftable_engine.deal import Deal
from wolftable_engine.moves import Move, Slip, Verb
from wolftable_engine.places import Seat
from wolftable_engine.roles import Role
from wolftable_engine.secrets import Secret

Step = tuple[Ask, Move | Slip | None, int]
"""What was asked, what was done about it, and how many secrets had been shown before that."""


@dataclass(frozen=True)
class Round:
    night: tuple[Move | Slip, ...] = ()
    day: tuple[Move, ...] = ()


@dataclass(frozen=True)
class Record:
    """A game is its deal and its moves."""

    deal: Deal
    rounds: tuple[Round, ...] = ()
    table: Mapping[str, str | int] = field(default_factory=dict, hash=False)
    """What the table noted. The rules ignore it."""


@dataclass(frozen=True)
class Deed:
    """One thing that happened at night: a move, a slip, or a waking that showed secrets."""

    round: int
    role: Role | None
    """The role that was called."""
    move: Move | Slip | None
    learned: tuple[Secret, ...]
    seats: tuple[Seat, ...]
    """Who did it. Nobody owns up to a slip."""


def is_owed(choice: Choice) -> bool:
    """Whether a record has to answer the choice, if only with a pass."""
    return choice.must or choice.verb is Verb.KILL


def rounds_of(steps: Sequence[Step]) -> list[Round]:
    rounds: list[tuple[list[Move | Slip], list[Move]]] = []
    for ask, done, _ in steps:
        match ask, done:
            case Dusk(), _:
                rounds.append(([], []))
            case _, Slip() as slip:
                rounds[-1][0].append(slip)
            case Choice() as choice, Move() as move:
                if move.targets or is_owed(choice):
                    rounds[-1][0].append(move)
            case _, Move() as move:
                rounds[-1][1].append(move)
    return [Round(tuple(night), tuple(day)) for night, day in rounds]


def deeds_of(steps: Sequence[Step], learned: Sequence[Secret]) -> Iterator[Deed]:
    """The deeds, from steps that end with the ask at which the game stands."""
    round_, role = 0, None
    shown = [0, *(count for _, _, count in steps), len(learned)]
    for (ask, done, now), before, after in zip(steps, shown, shown[2:], strict=False):
        match ask, done:
            case Dusk() as dusk, _:
                round_ = dusk.round
            case _, Slip() as slip:
                yield Deed(round_, slip.during, slip, (), ())
            case Wake() as wake, _:
                role = wake.call.role
                if now > before:
                    yield Deed(round_, role, None, tuple(learned[before:now]), wake.seats)
            case Choice() as choice, Move() as move if move.targets:
                yield Deed(round_, role, move, tuple(learned[now:after]), choice.seats)
