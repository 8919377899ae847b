"""What the journal holds: how a game was set up, and each thing that has happened since.

These names and fields are a stored format, so changing one needs a migration in `store`.
"""

import json
from dataclasses import asdict, dataclass
from typing import get_args

from wolftable.settings import Moves, Pace
from wolftable_engine.cards import Center, Place, Role, Seat
from wolftable_engine.deal import Deal, Option, Rules


@dataclass(frozen=True)
class Setup:
    deal: Deal
    pods: tuple[int, ...]
    """Of each seat, and then of each centre card that lies on a pad."""
    uids: tuple[str, ...]
    """Of each seat's card, and then of each centre card."""
    moves: Moves
    pace: Pace
    day_minutes: int
    seed: int


@dataclass(frozen=True)
class WentOn:
    """Past a dusk, a waking, a sleep or a dawn."""


@dataclass(frozen=True)
class Played:
    move: str


@dataclass(frozen=True)
class Looked:
    """The first card of a look that may go on."""

    place: Place


@dataclass(frozen=True)
class Slipped:
    one: Place
    other: Place


@dataclass(frozen=True)
class Doubted:
    """These are now the places whose cards could not be told."""

    places: tuple[Place, ...]


@dataclass(frozen=True)
class Talked:
    seconds: int
    """Of this day, so far."""


@dataclass(frozen=True)
class Asked:
    """The vote's light has reached a seat."""

    lap: int
    seat: Seat


@dataclass(frozen=True)
class Voted:
    seat: Seat
    target: Seat | None


@dataclass(frozen=True)
class Counted:
    """The light has stopped going round."""


@dataclass(frozen=True)
class Recalled:
    """The vote is taken again from the start."""


@dataclass(frozen=True)
class Lapsed:
    """Nobody seconded."""


@dataclass(frozen=True)
class Mourned:
    """Every death so far has been told."""


@dataclass(frozen=True)
class Revealed:
    """The dead have shown their cards, and the winners are next."""


@dataclass(frozen=True)
class Leaving:
    seat: Seat


@dataclass(frozen=True)
class Reseated:
    seat: Seat
    pod: int


Entry = (
    WentOn
    | Played
    | Looked
    | Slipped
    | Doubted
    | Talked
    | Asked
    | Voted
    | Counted
    | Recalled
    | Lapsed
    | Mourned
    | Revealed
    | Leaving
    | Reseated
)
_KINDS = {kind.__name__: kind for kind in get_args(Entry)}


def entry_text(entry: Entry) -> str:
    return json.dumps([type(entry).__name__, asdict(entry)])


def read_entry(text: str) -> Entry:
    kind, fields = json.loads(text)
    entry: Entry = _KINDS[kind](**{name: _revived(value) for name, value in fields.items()})
    return entry


def _revived(value: object) -> object:
    if isinstance(value, list):
        return tuple(map(_revived, value))
    return Center(value) if isinstance(value, str) and value in tuple(Center) else value


def setup_text(setup: Setup) -> str:
    return json.dumps(asdict(setup), default=sorted)


def read_setup(text: str) -> Setup:
    setup = json.loads(text)
    deal = setup["deal"]
    return Setup(
        Deal(
            Rules(deal["game"]),
            tuple(map(Role, deal["seats"])),
            tuple(map(Role, deal["center"])),
            frozenset(map(Option, deal["options"])),
            tuple(deal["names"]),
        ),
        tuple(setup["pods"]),
        tuple(setup["uids"]),
        Moves(setup["moves"]),
        Pace(setup["pace"]),
        setup["day_minutes"],
        setup["seed"],
    )
