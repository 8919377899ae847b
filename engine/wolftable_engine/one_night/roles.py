"""The roles of One Night. To add one, name it in `Role` and write its class here."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import ClassVar

from wolftable_engine.asks import Call, Turn
from wolftable_engine.deal import Option
from wolftable_engine.moves import Verb
from wolftable_engine.places import CENTER, Seat
from wolftable_engine.roles import Role, Team
from wolftable_engine.rulebook import DeckFault, NightFacts, RoleRules
from wolftable_engine.village import Village


class OneNightRole(RoleRules):
    copy_wakes: ClassVar[float | None] = None
    """When a doppelganger who copied the role wakes again. With None, she acts at once."""
    shoots: ClassVar[bool] = False
    """Whoever dies holding it takes along the seat they voted for."""

    @property
    def call_for_copy(self) -> str:
        return self.role.value if self.copy_wakes == self.wakes else f"doppelganger-{self.role}"

    def calls(self, night: NightFacts) -> dict[float, Call]:
        calls = super().calls(night)
        if self.copy_wakes and self.copy_wakes != self.wakes and Role.DOPPELGANGER in night.deck:
            calls[self.copy_wakes] = Call(self.call_for_copy, Role.DOPPELGANGER, self.turns(night))
        return calls


class Doppelganger(OneNightRole):
    role = Role.DOPPELGANGER
    wakes = 1
    rule = "The doppelganger may copy one other seat, and then has only the copied role's move."

    def turns(self, night: NightFacts) -> tuple[Turn, ...]:
        at_once = [ROLES[role] for role in night.deck - {self.role} if not ROLES[role].copy_wakes]
        turns = [turn for rules in at_once for turn in rules.turns(night)]
        widest = tuple(map(max, zip_longest(*(turn.picks for turn in turns), fillvalue=0)))
        looks = any(turn.looks for turn in turns)
        moves_cards = any(turn.moves_cards for turn in turns)
        return Turn("copy", (night.living - 1,), looks=True), Turn(
            "act", widest, looks, moves_cards
        )

    async def act(self, village: Village, seat: Seat) -> None:
        move = await self.may(village, seat, Verb.COPIES, one=village.others(seat), looks=True)
        for model in move.targets:
            village.show(seat, card_at=model)
            rules = ROLES[village.cards[model]]
            village.copied[self.role] = rules.role
            if rules.copy_wakes:
                village.enlist(seat, rules.call_for_copy)
            else:
                village.turn = "act"
                await rules.act(village, seat)


class Werewolf(OneNightRole):
    role = Role.WEREWOLF
    team = Team.WEREWOLF
    box = 2
    wakes = copy_wakes = 3
    rule = "With the option lone_wolf, a werewolf who wakes alone may view one centre card."

    def turns(self, night: NightFacts) -> tuple[Turn, ...]:
        if Option.LONE_WOLF in night.options:
            return (Turn("look", (len(CENTER),), looks=True),)
        return (Turn("meet"),)

    def wake(self, village: Village, seat: Seat) -> None:
        village.introduce(seat, to=self.role)

    async def act(self, village: Village, seat: Seat) -> None:
        if village.wakers(self.role) == (seat,):
            move = await self.may(village, seat, Verb.VIEWS, one=CENTER, looks=True)
            for place in move.targets:
                village.show(seat, card_at=place)


class Minion(OneNightRole):
    role = Role.MINION
    team = Team.WEREWOLF
    wakes = 4
    copy_wakes = 2
    rule = "The minion only learns who the werewolves are."

    def turns(self, night: NightFacts) -> tuple[Turn, ...]:
        return (Turn("meet"),)

    def wake(self, village: Village, seat: Seat) -> None:
        village.introduce(seat, to=Role.WEREWOLF)


class Mason(OneNightRole):
    role = Role.MASON
    box = 2
    wakes = copy_wakes = 5
    rule = "The masons only meet."

    def fault_in(self, deck: Sequence[Role]) -> DeckFault | None:
        if deck.count(self.role) == 1:
            return DeckFault("lone-mason", self.role, "There is one mason. Use both or neither.")
        return None

    def turns(self, night: NightFacts) -> tuple[Turn, ...]:
        return (Turn("meet"),)

    def wake(self, village: Village, seat: Seat) -> None:
        village.introduce(seat, to=self.role)


class Seer(OneNightRole):
    role = Role.SEER
    wakes = 6
    rule = "The seer may view one other seat's card, or one or two different centre cards."

    def turns(self, night: NightFacts) -> tuple[Turn, ...]:
        return (Turn("look", (night.living - 1 + len(CENTER), len(CENTER) - 1), looks=True),)

    async def act(self, village: Village, seat: Seat) -> None:
        anywhere = village.others(seat) + CENTER
        move = await self.may(village, seat, Verb.VIEWS, one=anywhere, two=CENTER, looks=True)
        for place in move.targets:
            village.show(seat, card_at=place)


class Robber(OneNightRole):
    role = Role.ROBBER
    wakes = 7
    rule = "The robber may rob one other seat."

    def turns(self, night: NightFacts) -> tuple[Turn, ...]:
        return (Turn("rob", (night.living - 1,), moves_cards=True),)

    async def act(self, village: Village, seat: Seat) -> None:
        move = await self.may(village, seat, Verb.ROBS, one=village.others(seat))
        for victim in move.targets:
            village.exchange(seat, victim)
            village.show(seat, card_at=seat)


class Troublemaker(OneNightRole):
    role = Role.TROUBLEMAKER
    wakes = 8
    rule = "The troublemaker may swap the cards of two different seats, neither of them her own."

    def turns(self, night: NightFacts) -> tuple[Turn, ...]:
        return (Turn("swap", (night.living - 1, night.living - 2), moves_cards=True),)

    async def act(self, village: Village, seat: Seat) -> None:
        move = await self.may(village, seat, Verb.SWAPS, two=village.others(seat))
        if move.targets:
            village.exchange(*move.targets)


class Drunk(OneNightRole):
    role = Role.DRUNK
    wakes = 9
    rule = "The drunk takes one centre card."

    def turns(self, night: NightFacts) -> tuple[Turn, ...]:
        return (Turn("take", (len(CENTER),), moves_cards=True),)

    async def act(self, village: Village, seat: Seat) -> None:
        move = await self.may(village, seat, Verb.TAKES, one=CENTER, must=True)
        for place in move.targets:
            village.exchange(seat, place)


class Insomniac(OneNightRole):
    role = Role.INSOMNIAC
    wakes = 10
    copy_wakes = 11
    rule = "The insomniac sees her own card, and that takes no move."

    def fault_in(self, deck: Sequence[Role]) -> DeckFault | None:
        if Role.ROBBER in deck or Role.TROUBLEMAKER in deck:
            return None
        cure = "Add one of them, or leave her out."
        message = f"The insomniac needs the robber or the troublemaker. {cure}"
        return DeckFault("idle-insomniac", self.role, message)

    def turns(self, night: NightFacts) -> tuple[Turn, ...]:
        return (Turn("check", looks=True),)

    def wake(self, village: Village, seat: Seat) -> None:
        village.show(seat, card_at=seat)


class Hunter(OneNightRole):
    role = Role.HUNTER
    shoots = True


class Tanner(OneNightRole):
    role = Role.TANNER
    team = Team.TANNER


class Villager(OneNightRole):
    role = Role.VILLAGER
    box = 3


ROLES = {rules.role: rules() for rules in OneNightRole.__subclasses__()}
