"""What a game waits for. Its script awaits one of these, and stands still until it is answered."""

from collections.abc import Generator
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations
from typing import Generic, Self, TypeVar

from wolftable_engine.moves import Group, Move, Verb
from wolftable_engine.places import Center, Place, Seat
from wolftable_engine.roles import Role

T = TypeVar("T")


@dataclass(frozen=True)
class Turn:
    """One timed window of a call."""

    name: str
    picks: tuple[int, ...] = ()
    """For each pick of the longest legal chain, at most how many places are on offer."""
    looks: bool = False
    """Whoever wakes may only look at cards."""
    moves_cards: bool = False
    seldom: bool = False
    """Usually answered with nobody."""


@dataclass(frozen=True)
class Call:
    """All of it is public: it follows from the deck, never from the deal or the moves."""

    name: str
    role: Role
    """The card that wakes, so the doppelganger in her later calls too."""
    turns: tuple[Turn, ...]
    watched: bool = False
    """Somebody who is not called may be peeking."""


class _Awaitable(Generic[T]):
    __slots__ = ()

    def __await__(self) -> Generator[Self, T, T]:
        return (yield self)  # The script stops here until send() brings the answer.


class Cue(_Awaitable[None]):
    """An ask that takes no move. The game only waits to be told to go on."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Dusk(Cue):
    round: int


@dataclass(frozen=True, slots=True)
class Wake(Cue):
    """These seats, perhaps none, open their eyes. What they see at once is already learned."""

    call: Call
    seats: tuple[Seat, ...]


@dataclass(frozen=True, slots=True)
class Sleep(Cue):
    call: Call


@dataclass(frozen=True, slots=True)
class Dawn(Cue):
    round: int
    deaths: tuple[Seat, ...]
    """In seat order, which says nothing of how they died."""


@dataclass(frozen=True, slots=True)
class Ballot(_Awaitable[Move]):
    """Takes a vote or a pass from any seat that is still waiting."""

    waiting: tuple[Seat, ...]


@dataclass(frozen=True, slots=True)
class Talk(_Awaitable[Move]):
    """A classic day, and how far its trial has come."""

    accuser: Seat | None = None
    accused: Seat | None = None
    seconder: Seat | None = None


@dataclass(frozen=True)
class Choice(_Awaitable[Move]):
    """Whoever is awake may pick one place of `one`, or two different places of `two`, or pass."""

    turn: str
    by: Seat | Group
    seats: tuple[Seat, ...]
    verb: Verb
    one: tuple[Place, ...] = ()
    two: tuple[Place, ...] = ()
    rule: str = ""
    """Said to whoever tries anything else."""
    must: bool = False
    """A pass is legal, but not to be offered."""
    looks: bool = False
    """The move is only a look at cards."""

    @cached_property
    def moves(self) -> tuple[Move, ...]:
        """Every legal move but the pass, with pairs in both orders."""
        return tuple(self._moves_by_targets.values())

    @cached_property
    def passing(self) -> Move:
        return Move(self.by, Verb.PASSES)

    @cached_property
    def _moves_by_targets(self) -> dict[tuple[Place, ...], Move]:
        chains = (*permutations(self.one, 1), *permutations(self.two, 2))
        return {chain: Move(self.by, self.verb, chain) for chain in chains}

    def allows(self, move: Move) -> bool:
        if move.verb is self.verb:
            return move.by == self.by and move.targets in self._moves_by_targets
        return move == self.passing

    def after(self, picked: tuple[Place, ...]) -> tuple[Place, ...]:
        """The places that may be picked next: seats in order, and then the centre."""
        if not picked:
            places = {*self.one, *self.two}
        elif len(picked) == 1 and picked[0] in self.two:
            places = {*self.two} - {*picked}
        else:
            return ()
        return tuple(sorted(places, key=lambda place: (isinstance(place, Center), place)))

    def move(self, picked: tuple[Place, ...]) -> Move | None:
        """The legal move with exactly these targets."""
        return self._moves_by_targets.get(picked)

    def exchanges(self, move: Move) -> tuple[Place, Place] | None:
        """The two places whose cards a legal move changes over."""
        return move.exchanged if self.allows(move) else None

    def exchanging(self, one: Place, other: Place) -> Move | None:
        """The legal move that changes exactly these two places over."""
        for picked in ((one, other), (one,), (other,)):
            move = self.move(picked)
            if move and self.exchanges(move) in ((one, other), (other, one)):
                return move
        return None


Ask = Dusk | Wake | Choice | Sleep | Dawn | Ballot | Talk
