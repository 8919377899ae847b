"""The shape of a game's rules: a class for each role, a script, and the calls of a night."""

from collections.abc import Callable, Collection, Coroutine, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from itertools import product
from typing import Any, ClassVar, NamedTuple

from wolftable_engine.asks import Call, Dusk, Sleep, Turn, Wake
from wolftable_engine.choice import Choice, LegalMove
from wolftable_engine.effects import Effects, touched
from wolftable_engine.values import Group, Move, Option, Place, Role, Seat, Team, Verb
from wolftable_engine.verdict import Cause
from wolftable_engine.village import PACK, Village

Pools = tuple[tuple[Place, ...], ...]
"""For each target of a move, the places that it may be. No place is picked twice."""


def one_of(places: tuple[Place, ...]) -> Pools:
    return (places,)


def two_of(places: tuple[Place, ...]) -> Pools:
    return places, places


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
    center: int


class RoleRules:
    """All that the rules say of one role: its traits, and hooks that the scripts call.

    A role that overrides nothing is a villager.
    """

    role: ClassVar[Role]
    team: ClassVar[Team] = Team.VILLAGE
    box: ClassVar[int | None] = 1
    """How many of its cards a deck may hold. None is any number."""
    is_wolf: ClassVar[bool] = False
    """It is a werewolf in every rule."""
    wakes: ClassVar[float | None] = None
    """The place of its own call in the night."""
    wakes_with: ClassVar[Role | None] = None
    """The role at whose call it meets others. That call is made whenever it is in the deck."""
    peeks: ClassVar[bool] = False
    """It may watch a call that is not its own."""
    center_cards: ClassVar[int] = 0
    """How many cards it adds to the centre."""
    rule: ClassVar[str] = "That role sleeps through the night."
    """What it may do, in words for whoever tried something else."""

    @cached_property
    def shared_circles(self) -> tuple[str, ...]:
        """The circles that it is in with others."""
        return tuple(filter(None, (self.wakes_with, PACK if self.is_wolf else None)))

    def team_with(self, options: frozenset[Option]) -> Team:
        return self.team

    def fault_in(self, deck: Sequence[Role]) -> DeckFault | None:
        """What is wrong with a deck that holds this card."""
        return None

    def turns(self, night: NightFacts) -> tuple[Turn, ...]:
        """The timed parts of its call. With none, it is not called tonight."""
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

    def effects(self, move: Move) -> Effects:
        """What one of its moves does."""
        return ()

    def at_dawn(self, village: Village) -> Mapping[Seat, Cause]:
        """Who dies by this role's doing when the night ends."""
        return {}

    def on_death(self, village: Village, seat: Seat) -> Mapping[Seat, Cause]:
        """Whom a seat that dies in this role takes along."""
        return {}

    def wins(self, village: Village, seat: Seat, winning: Collection[Team]) -> bool:
        return self.team_with(village.options) in winning

    async def may(
        self, village: Village, by: Seat | Group, verb: Verb, *forms: Pools, must: bool = False
    ) -> Move:
        """Asks for a move in one of these forms, and carries it out. With none legal, it passes."""
        seats = (by,) if isinstance(by, int) else village.circle(self.role)
        choice = _choice(self, village.turn, by, seats, verb, forms, village.locked, must)
        if not choice.legal:
            return choice.passing
        move = await choice
        village.apply(*choice.effects_of(move))
        return move


@lru_cache(maxsize=128)  # The same few come up in game after game.
def _choice(
    rules: RoleRules,
    turn: str,
    by: Seat | Group,
    seats: tuple[Seat, ...],
    verb: Verb,
    forms: tuple[Pools, ...],
    locked: frozenset[Place],
    must: bool,
) -> Choice:
    picks = (each for pools in forms for each in product(*pools) if len({*each}) == len(each))
    moves = (Move(by, verb, targets) for targets in picks)
    legal = [LegalMove(move, rules.effects(move)) for move in moves]
    if locked:
        legal = [each for each in legal if all(map(locked.isdisjoint, map(touched, each.effects)))]
    return Choice(rules.role, turn, by, seats, verb, tuple(legal), rules.rule, must)


Winners = dict[Seat, Team]
GameScript = Coroutine[Any, Any, Winners]


@dataclass(frozen=True, eq=False)
class Rulebook:
    """One game's rules."""

    title: str
    players: range
    center_cards: int
    """In a deck whose roles add none."""
    options: tuple[Option, ...]
    roles: Mapping[Role, RoleRules]
    script: Callable[[Village], GameScript]
    objection: Callable[[Village, Any, Move], str | None]
    """The rule that a move would break, given what the day is asking for."""
    fault_in: Callable[[Sequence[Role]], DeckFault | None] = lambda deck: None
    """What is wrong with a deck as a whole."""

    @cached_property
    def circles(self) -> dict[Role, tuple[str, ...]]:
        """The circles that each card puts its seat in."""
        return {role: tuple({role, *rules.shared_circles}) for role, rules in self.roles.items()}

    def center_size(self, deck: Collection[Role]) -> int:
        added = (rules.center_cards for role, rules in self.roles.items() if role in deck)
        return self.center_cards + sum(added)

    def kill(self, village: Village, victims: Mapping[Seat, Cause]) -> None:
        """The victims die together, and then whoever each of them takes along."""
        for seat, cause in victims.items():
            village.bury(seat, cause)
        for seat in victims:
            if more := self.roles[village.role_of(seat)].on_death(village, seat):
                self.kill(village, {each: more[each] for each in more if each in village.living})

    def winners(self, village: Village, winning: Collection[Team]) -> Winners:
        return {
            seat: rules.team_with(village.options)
            for seat in village.seats
            if (rules := self.roles[village.role_of(seat)]).wins(village, seat, winning)
        }


class PlannedCall(NamedTuple):
    """A call and its two ends, made once for all the games with one deck."""

    rules: RoleRules
    call: Call
    wake: Callable[[tuple[Seat, ...]], Wake]
    sleep: Sleep


@lru_cache(maxsize=32)
def plan(
    book: Rulebook, deck: frozenset[Role], options: frozenset[Option], round: int, living: int
) -> tuple[PlannedCall, ...]:
    """A night's calls, in order. Every role in the deck is called, wherever its card lies."""
    night = NightFacts(deck, options, round == 1, living, book.center_size(deck))
    called = deck | {book.roles[role].wakes_with for role in deck}
    calls = [
        (place, PlannedCall(rules, call, lru_cache(partial(Wake, call, round=round)), Sleep(call)))
        for role, rules in book.roles.items()
        if role in called
        for place, call in rules.calls(night).items()
    ]
    return tuple(planned for _, planned in sorted(calls, key=lambda placed: placed[0]))


async def nightfall(village: Village, book: Rulebook) -> None:
    """The one way in which both games call their roles."""
    await Dusk(village.round)
    tonight = plan(book, village.deck, village.options, village.round, len(village.living))
    for rules, call, wake, sleep in tonight:
        seats = village.circle(call.name)
        for seat in seats:
            rules.wake(village, seat)
        await wake(seats)
        if seats and call.turns[0].picks:
            village.turn = call.turns[0].name
            await rules.act_together(village, seats)
        await sleep
