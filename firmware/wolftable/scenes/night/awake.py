"""Whoever is awake in a turn, as the screen and the lamps show them."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NoReturn

from wolftable.output.screen.frames import Stop
from wolftable.scenes import naming
from wolftable.scenes.night.grace import lot
from wolftable.storage.journal import Match
from wolftable.table import Table
from wolftable.table.prompt import NOBODY, Pointer
from wolftable_engine.asks import Choice, Turn, Wake
from wolftable_engine.cards import Place
from wolftable_engine.secrets import Secret


class Awake(ABC):
    def __init__(self, table: Table, match: Match, wake: Wake, turn: Turn) -> None:
        self.table = table
        self.match = match
        self.call = wake.call
        self.turn = turn
        self.seats = wake.seats
        self.picked: tuple[Place, ...] = ()
        self.pointer: Pointer | None = None
        self.places: dict[Stop, Place] = {}
        self.lot = lot(match, self.call, f"{turn.name} pointer")

    @property
    @abstractmethod
    def secrets(self) -> Sequence[Secret]: ...

    @property
    @abstractmethod
    def is_pressing(self) -> bool: ...

    @abstractmethod
    async def choose(self, eyes_open: int) -> NoReturn: ...

    def is_busy(self) -> bool:
        """Whether a choice is half made."""
        return False

    def finish(self) -> None:
        self.pointer = None

    def takes_pointer(self, choice: Choice) -> bool:
        """With cards, only a look does. A move is made by hand."""
        return choice.turn == self.turn.name and (choice.looks or not self.match.with_cards)

    def aim(self, places: Sequence[Place], must: bool) -> Pointer:
        """The pointer starts anywhere, so that counting taps tells a neighbour nothing."""
        self.places = naming.stops(self.table, self.match, places)
        stops = [*self.places] if must else [*self.places, NOBODY]
        start = len(stops) - 1 if self.turn.seldom else self.lot.randrange(len(stops))
        self.pointer = Pointer(stops, start)
        return self.pointer
