"""The shape of a game's rules: a part for each role, and a script."""

from collections.abc import Callable, Coroutine, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, ClassVar

from wolftable_engine.asks import Call, Choice, Turn
from wolftable_engine.deal import Option
from wolftable_engine.moves import Group, Move, Verb
from wolftable_engine.places import Place, Seat
from wolftable_engine.roles import Role, Team
from wolftable_engine.village import Village

_choice = lru_cache(maxsize=128)(Choice)  # The same few come up again, with their moves listed.


@dataclass(frozen=True)
class DeckFault:
    """A broken deck rule. It never names a seat, so it may be said aloud."""

    rule: str
    role: Role | None
    message: str


@dataclass(frozen=True)
class NightFacts:
    """What everybody knows at dusk. Calls are planned from this alone, so they keep secrets."""

    deck: frozenset[Role]
    options: frozenset[Option]
    first_night: bool
    living: int


class RoleRules:
    """All that the rules say of one role. As it stands here, the role sleeps through the night."""

    role: ClassVar[Role]
    team: ClassVar[Team] = Team.VILLAGE
    box: ClassVar[int | None] = 1
    """How many of its cards a deck may hold. None is any number."""
    wakes: ClassVar[float | None] = None
    """Its place in the night."""
    rule: ClassVar[str] = "That role sleeps through the night."
    """What it may do, in words for whoever tried something else."""

    def team_with(self, options: frozenset[Option]) -> Team:
        return self.team

    def fault_in(self, deck: Sequence[Role]) -> DeckFault | None:
        """What is wrong with a deck that holds this card."""
        return None

    def turns(self, night: NightFacts) -> tuple[Turn, ...]:
        """The windows of its call. With none, it is not called tonight."""
        return ()

    def calls(self, night: NightFacts) -> dict[float, Call]:
        """Its calls, by their place in the night."""
        turns = self.turns(night)
        return {self.wakes: Call(self.role.value, self.role, turns)} if self.wakes and turns else {}

    def wake(self, village: Village, seat: Seat) -> None:
        """Shows a seat what it sees on opening its eyes."""

    async def act(self, village: Village, seat: Seat) -> None:
        """What one seat does, once awake."""

    async def act_together(self, village: Village, seats: tuple[Seat, ...]) -> None:
        for seat in seats:
            await self.act(village, seat)

    def may(
        self,
        village: Village,
        by: Seat | Group,
        verb: Verb,
        *,
        one: tuple[Place, ...] = (),
        two: tuple[Place, ...] = (),
        must: bool = False,
        looks: bool = False,
    ) -> Choice:
        """The choice of one place of `one` or two of `two`. Await it for the move."""
        seats = (by,) if isinstance(by, int) else village.wakers(self.role)
        return _choice(village.turn, by, seats, verb, one, two, self.rule, must, looks)


Winners = dict[Seat, Team]
GameScript = Coroutine[Any, Any, Winners]


@dataclass(frozen=True, eq=False)
class Rulebook:
    title: str
    players: range
    center_cards: int
    options: tuple[Option, ...]
    roles: Mapping[Role, RoleRules]
    script: Callable[[Village], GameScript]
    objection: Callable[[Village, Any, Move], str | None]
    """The rule that a move would break, given what the day is asking for."""
    fault_in: Callable[[Sequence[Role]], DeckFault | None] = lambda deck: None
    """What is wrong with a deck as a whole."""
