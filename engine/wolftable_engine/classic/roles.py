"""The roles of the classic game."""

from dataclasses import replace

from wolftable_engine.asks import Call, Turn
from wolftable_engine.deal import Option
from wolftable_engine.moves import Group, Verb
from wolftable_engine.places import Seat
from wolftable_engine.roles import Role, Team
from wolftable_engine.rulebook import NightFacts, RoleRules
from wolftable_engine.verdict import Cause
from wolftable_engine.village import Village


class ClassicRole(RoleRules):
    async def ask(self, village: Village, seat: Seat, about: Role) -> None:
        move = await self.may(village, seat, Verb.VIEWS, one=village.others(seat))
        if move.targets:
            village.answer(seat, move.target, about)


def _peaceful(night: NightFacts) -> bool:
    return night.first_night and Option.PEACEFUL_FIRST_NIGHT in night.options


def _asking(night: NightFacts) -> Turn:
    return Turn("wait") if _peaceful(night) else Turn("ask", (night.living - 1,))


class Cupid(ClassicRole):
    role = Role.CUPID
    wakes = 1
    rule = "Cupid may bind two different seats, on the first night only."

    def turns(self, night: NightFacts) -> tuple[Turn, ...]:
        return (Turn("bind", (night.living, night.living - 1)),) if night.first_night else ()

    async def act(self, village: Village, seat: Seat) -> None:
        move = await self.may(village, seat, Verb.BINDS, two=village.living)
        village.lovers = tuple(lover for lover in village.living if lover in move.targets)


class Werewolf(ClassicRole):
    role = Role.WEREWOLF
    team = Team.WEREWOLF
    box = None
    wakes = 2
    rule = (
        "The wolves together kill one seat, and may catch one if the little girl is in the deck; "
        "never a werewolf."
    )

    def turns(self, night: NightFacts) -> tuple[Turn, ...]:
        if _peaceful(night):
            return (Turn("meet"),)
        if Role.LITTLE_GIRL in night.deck:  # With her watching, no seat can be seen to be skipped.
            return Turn("kill", (night.living,)), Turn("catch", (night.living,), seldom=True)
        return (Turn("kill", (night.living - 1,)),)

    def calls(self, night: NightFacts) -> dict[float, Call]:
        watched = Role.LITTLE_GIRL in night.deck
        calls = super().calls(night)
        return {place: replace(call, watched=watched) for place, call in calls.items()}

    def wake(self, village: Village, seat: Seat) -> None:
        if village.round == 1:
            village.introduce(seat, to=self.role)

    async def act_together(self, village: Village, seats: tuple[Seat, ...]) -> None:
        prey = tuple(seat for seat in village.living if seat not in seats)
        kill = await self.may(village, Group.WOLVES, Verb.KILL, one=prey)
        if kill.targets:
            village.doomed[kill.target] = Cause.WOLVES
        if Role.LITTLE_GIRL in village.deck:
            village.turn = "catch"
            catch = await self.may(village, Group.WOLVES, Verb.CATCH, one=prey)
            if catch.names_one_of(village.wakers(Role.LITTLE_GIRL)):
                village.doomed[catch.target] = Cause.FRIGHT
            elif catch.targets:
                village.doomed.clear()  # A false alarm lets the victim escape.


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
        heal = await self.may(village, Group.HEALERS, Verb.HEAL, one=patients)
        if heal.targets and village.doomed.get(heal.target) is Cause.WOLVES:
            del village.doomed[heal.target]


class Seer(ClassicRole):
    role = Role.SEER
    wakes = 5
    rule = "The seer may view one other living seat."

    def turns(self, night: NightFacts) -> tuple[Turn, ...]:
        return (_asking(night),)

    async def act(self, village: Village, seat: Seat) -> None:
        await self.ask(village, seat, about=Role.WEREWOLF)


class Magician(ClassicRole):
    role = Role.MAGICIAN
    wakes = 6
    rule = "The magician may view one other living seat."

    def team_with(self, options: frozenset[Option]) -> Team:
        return Team.WEREWOLF if Option.EVIL_MAGICIAN in options else self.team

    def turns(self, night: NightFacts) -> tuple[Turn, ...]:
        return (_asking(night),)

    async def act(self, village: Village, seat: Seat) -> None:
        await self.ask(village, seat, about=Role.SEER)


class LittleGirl(ClassicRole):
    role = Role.LITTLE_GIRL
    rule = "The little girl may peek, and that takes no move."


class Villager(ClassicRole):
    role = Role.VILLAGER
    box = None


ROLES = {part.role: part() for part in ClassicRole.__subclasses__()}
