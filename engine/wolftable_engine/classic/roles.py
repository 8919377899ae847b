"""The roles of the classic game."""

from collections.abc import Mapping
from dataclasses import replace
from typing import ClassVar

from wolftable_engine.asks import Call, Turn
from wolftable_engine.effects import Answered, Effects, Mark, Marked
from wolftable_engine.rulebook import NightFacts, RoleRules, one_of, two_of
from wolftable_engine.values import Group, Move, Option, Role, Seat, Team, Verb
from wolftable_engine.verdict import Cause
from wolftable_engine.village import PACK, Village

LOVER = Mark("lover", lasts=True)
VICTIM = Mark("victim")
SPY = Mark("spy")
HEALED = Mark("healed")


class ClassicRole(RoleRules):
    """A role of the classic game."""


def _peaceful(night: NightFacts) -> bool:
    return night.first_night and Option.PEACEFUL_FIRST_NIGHT in night.options


class Cupid(ClassicRole):
    role = Role.CUPID
    wakes = 1
    rule = "Cupid may bind two different seats, on the first night only."

    def turns(self, night: NightFacts) -> tuple[Turn, ...]:
        return (Turn("bind", (night.living, night.living - 1)),) if night.first_night else ()

    async def act(self, village: Village, seat: Seat) -> None:
        await self.may(village, seat, Verb.BINDS, two_of(village.living))

    def effects(self, move: Move) -> Effects:
        return tuple(Marked(lover, LOVER) for lover in move.targets)


class Werewolf(ClassicRole):
    role = Role.WEREWOLF
    team = Team.WEREWOLF
    box = None
    is_wolf = True
    wakes = 2
    rule = (
        "The wolves together kill one seat, and may catch one if the little girl is in the deck; "
        "never a werewolf."
    )

    def turns(self, night: NightFacts) -> tuple[Turn, ...]:
        if _peaceful(night):
            return (Turn("meet"),)
        if Role.LITTLE_GIRL in night.deck:  # With her watching, no seat can be seen to be skipped.
            kill = Turn("kill", (night.living,), always_awake=True)
            return kill, Turn("catch", (night.living,), seldom=True, always_awake=True)
        return (Turn("kill", (night.living - 1,), always_awake=True),)

    def calls(self, night: NightFacts) -> dict[float, Call]:
        watched = Role.LITTLE_GIRL in night.deck
        calls = super().calls(night)
        return {place: replace(call, watched=watched) for place, call in calls.items()}

    def wake(self, village: Village, seat: Seat) -> None:
        if village.round == 1:
            village.introduce(seat, to=self.role)

    async def act_together(self, village: Village, seats: tuple[Seat, ...]) -> None:
        prey = one_of(tuple(seat for seat in village.living if seat not in village.circle(PACK)))
        await self.may(village, Group.WOLVES, Verb.KILL, prey)
        if Role.LITTLE_GIRL in village.deck:
            village.turn = "catch"
            await self.may(village, Group.WOLVES, Verb.CATCH, prey)

    def effects(self, move: Move) -> Effects:
        return (Marked(move.target, VICTIM if move.verb is Verb.KILL else SPY),)

    def at_dawn(self, village: Village) -> Mapping[Seat, Cause]:
        spies = village.marked(SPY)
        if any(village.cards[spy] is not Role.LITTLE_GIRL for spy in spies):
            return {}  # A false alarm lets the victim escape.
        victims = (seat for seat in village.marked(VICTIM) if seat not in village.marked(HEALED))
        return dict.fromkeys(victims, Cause.WOLVES) | dict.fromkeys(spies, Cause.FRIGHT)


class Healer(ClassicRole):
    role = Role.HEALER
    box = None
    wakes = 4
    rule = (
        "The living healers together may heal one seat; "
        "the only living healer may not heal herself without the option self_heal."
    )

    def turns(self, night: NightFacts) -> tuple[Turn, ...]:
        return (Turn("meet") if _peaceful(night) else Turn("heal", (night.living,)),)

    def wake(self, village: Village, seat: Seat) -> None:
        if village.round == 1:
            village.introduce(seat, to=self.role)

    async def act_together(self, village: Village, seats: tuple[Seat, ...]) -> None:
        anyone = len(seats) > 1 or Option.SELF_HEAL in village.options
        patients = village.living if anyone else village.others(seats[0])
        await self.may(village, Group.HEALERS, Verb.HEAL, one_of(patients))

    def effects(self, move: Move) -> Effects:
        return (Marked(move.target, HEALED),)


class Asker(RoleRules):
    """A role that may ask each night whether one other seat has a certain role."""

    asks_for: ClassVar[Role]

    def turns(self, night: NightFacts) -> tuple[Turn, ...]:
        return (Turn("wait") if _peaceful(night) else Turn("ask", (night.living - 1,)),)

    async def act(self, village: Village, seat: Seat) -> None:
        await self.may(village, seat, Verb.VIEWS, one_of(village.others(seat)))

    def effects(self, move: Move) -> Effects:
        return (Answered(move.seat, move.target, self.asks_for),)


class Seer(Asker, ClassicRole):
    role = Role.SEER
    wakes = 5
    asks_for = Role.WEREWOLF
    rule = "The seer may view one other living seat."


class Magician(Asker, ClassicRole):
    role = Role.MAGICIAN
    wakes = 6
    asks_for = Role.SEER
    rule = "The magician may view one other living seat."

    def team_with(self, options: frozenset[Option]) -> Team:
        return Team.WEREWOLF if Option.EVIL_MAGICIAN in options else self.team


class LittleGirl(ClassicRole):
    role = Role.LITTLE_GIRL
    peeks = True
    rule = "The little girl may peek, and that takes no move."


class Villager(ClassicRole):
    role = Role.VILLAGER
    box = None


ROLES = {rules.role: rules() for rules in ClassicRole.__subclasses__()}
