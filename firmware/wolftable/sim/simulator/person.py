"""The person at the page, whose clicks become acts: all by cards and buttons, and all in view."""

from collections import deque
from collections.abc import Callable
from contextlib import closing

from wolftable.core.clock import MILLISECOND
from wolftable.core.errors import InputError
from wolftable.core.script import Script
from wolftable.hardware.events import TABLE_BUTTON
from wolftable.sim.emulator.faults import check_fault
from wolftable.sim.players import acts
from wolftable.sim.players.bots.latest import Asking
from wolftable.sim.players.bots.party import Bot, Party
from wolftable.sim.players.hands import REACTION
from wolftable.sim.rehearsal.rehearsal import Player
from wolftable.sim.simulator.hints import Action
from wolftable.table.views import Ability, Activity, Phase
from wolftable_engine.text import words
from wolftable_engine.values import Place
from wolftable_wiring.build import Build

HELD = "held"
"""Stands in `put` for the card that was lifted first, since the page knows no card's name."""

_SHORTEST_PRESS = 80 * MILLISECOND
_AFTER_A_TOUCH = 1500 * MILLISECOND
_HOLD_FOR_THE_VOTE = 2500 * MILLISECOND


class Person:
    """The hands of whoever is at the page. They refuse what that seat could not do at a table."""

    def __init__(
        self, party: Party, build: Build, cast: Callable[[Script[object]], Player]
    ) -> None:
        self.answered: Asking | None = None
        """What the table was asking when they last had their say."""
        self.may_touch_all = False
        self._party = party
        self._views = party.views
        self._surface = party.surface
        self._build = build
        self._cast = cast
        self._errand: Player | None = None
        self._touched = -_AFTER_A_TOUCH
        self._pressing: set[int] = set()
        self._holding: deque[tuple[str, int]] = deque()

    @property
    def player(self) -> Bot:
        """Somebody who is only watching borrows the first seat, to work the menu from."""
        return self._party.seats[self._party.person or 1]

    @property
    def has_errand(self) -> bool:
        return self._errand is not None and not self._errand.is_over

    @property
    def is_busy(self) -> bool:
        """Whether their hands need time to pass."""
        lately = self._surface.now() < self._touched + _AFTER_A_TOUCH
        return self.has_errand or lately or bool(self._pressing)

    def point_at(self, place: Place) -> None:
        hands, view = self.player.hands, self.player.hands.view
        if view.may is Ability.CHOOSE:
            self._run(hands.choose((*view.picked, place)))
        elif view.may is Ability.ACCUSE:
            self._run(hands.accuse(place))
        elif isinstance(place, int):
            self._party.pointing[view.seat] = place

    def do(self, action: Action) -> None:
        hands, seat = self.player.hands, self.player.seat
        if action in (Action.PEEK, Action.RAISE_HAND, Action.LET_IT_GO, Action.NOBODY):
            self.answered = self._views.asking
        match action:
            case Action.TAP:
                self._run(hands.tap(hands.button))
            case Action.HOLD:
                self._run(hands.hold(hands.button))
            case Action.TABLE_BUTTON:
                self._run(hands.tap(TABLE_BUTTON))
            case Action.VOTE_NOW:
                self._run(hands.keep_down(seat, patience=_HOLD_FOR_THE_VOTE))
            case Action.RAISE_HAND:
                self._run(hands.keep_down(seat))
            case Action.NOBODY if not self._views.game.with_cards:
                self._run(hands.point_at(None))
            case Action.PEEK:
                self._run(self._party.peek(self.player, wolves_made_out=len(self._party.seats)))
            case Action.PLUG_IN:
                self._surface.act(acts.Strike(acts.POWER_CUT))

    def act(self, text: str) -> acts.Act:
        """Does one act, as `wolftable rehearse --acts` would."""
        is_held = words(text)[2:] == [HELD]
        if is_held and not self._holding:
            raise InputError("You are holding no card. Lift one first.")
        named = " ".join([*words(text)[:2], self._holding[0][0]]) if is_held else text
        match act := acts.parse_act(named, self._build):
            case acts.Press(button):
                self._check_button(button, is_press=True)
                self._pressing.add(button)
            case acts.Release(button):
                self._check_button(button, is_press=False)
                self._pressing.discard(button)
            case acts.Lift(reader):
                self._lift(reader)
            case acts.Put(reader):
                self._put(reader, is_held)
            case acts.Strike(fault, pod) | acts.Mend(fault, pod):
                if fault != acts.POWER_CUT:
                    check_fault(self._build, fault, pod)
            case _:
                raise InputError("The page keeps its own time. Send an act, such as: press 1")
        self._touched = self._surface.now()
        if isinstance(act, acts.Release):
            self._cast(self._release(act))
        else:
            self._surface.act(act)
        return act

    def let_go(self) -> None:
        """Takes every finger off, and puts back whatever is in hand."""
        while self._pressing:
            self._surface.act(acts.Release(self._pressing.pop()))
        while self._holding:
            card, reader = self._holding.popleft()
            self._surface.act(acts.Put(reader, card))

    def may_lift(self, place: Place) -> bool:
        game, player = self._views.game, self.player
        if not game.with_cards or game.phase is Phase.END:
            return False
        is_in_reach = game.round > 0 or place == player.seat
        return self.may_touch_all or (is_in_reach and player.has_open_eyes)

    def _check_button(self, button: int, is_press: bool) -> None:
        if button == TABLE_BUTTON or (button in self._pressing and not is_press):
            return
        seat = self._views.place_on(button)
        if not (isinstance(seat, int) and (seat == self._party.person or self.may_touch_all)):
            raise InputError("That is not your button. The workshop lets you play any seat.")
        if self._views.activity is Activity.DEALING and not self._views.is_over:
            raise InputError("Wait until everybody has been dealt in.")

    async def _release(self, release: acts.Release) -> None:
        """A tap on glass can take no time at all, which the table would put down to chatter."""
        now = self._surface.now()
        pressed = self._surface.down.get(release.button, now)
        await self.player.hands.wait(pressed + _SHORTEST_PRESS - now)
        self._surface.act(release)

    def _lift(self, reader: int) -> None:
        place = self._views.place_on(reader)
        if not (place and self.may_lift(place)):
            raise InputError("You cannot reach that card just now.")
        if cards := self._surface.cards_on(reader):
            self._holding.append((cards[-1], reader))

    def _put(self, reader: int, is_held: bool) -> None:
        place = self._views.place_on(reader)
        if not (is_held or self.may_touch_all):
            raise InputError(f'Face down, cards have no names. Write "put {reader} {HELD}".')
        is_going_back = any(reader == source for _, source in self._holding)
        if not place or not (is_going_back or self.may_lift(place)):
            raise InputError("A card cannot go there just now. Put it back.")
        if is_held:
            self._holding.popleft()

    def _run(self, errand: Script[object]) -> None:
        self._errand = self._cast(self._in_a_moment(errand))

    async def _in_a_moment(self, errand: Script[object]) -> None:
        """A question that has only just been asked is still deaf to buttons."""
        with closing(errand):
            await self.player.hands.wait(self._views.public.since + REACTION - self._surface.now())
            await errand
