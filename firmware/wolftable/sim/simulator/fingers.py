"""What is done to the table directly: buttons pressed by hand, cards dragged, and parts broken."""

from collections.abc import Callable

from wolftable.core.clock import MILLISECOND
from wolftable.core.errors import InputError
from wolftable.core.script import Script
from wolftable.hardware.events import TABLE_BUTTON
from wolftable.sim.emulator.faults import check_fault
from wolftable.sim.players import acts
from wolftable.sim.players.bots.party import Party
from wolftable.sim.simulator.dragging import look_at, swaps_of
from wolftable.sim.simulator.person import Person
from wolftable.table.views import Activity, Phase
from wolftable_engine.choice import Picks
from wolftable_engine.values import Place
from wolftable_wiring.build import Build

_SHORTEST_PRESS = 80 * MILLISECOND
_AFTER_A_PRESS = 400 * MILLISECOND
"""How long the clock runs on, so that the table can take notice."""


class Fingers:
    """The person's own touch. It refuses what their seat could not do, outside the workshop."""

    def __init__(
        self, party: Party, person: Person, build: Build, cast: Callable[[Script[object]], object]
    ) -> None:
        self.may_touch_all = False
        self._party = party
        self._views = party.views
        self._surface = party.surface
        self._person = person
        self._build = build
        self._cast = cast
        self._busy_until = 0
        self._pressing: set[int] = set()

    @property
    def are_busy(self) -> bool:
        """Whether they need time to pass."""
        return bool(self._pressing) or self._surface.now() < self._busy_until

    def read(self, text: str) -> acts.Act:
        """An act as `wolftable rehearse --acts` takes it, if it is one that may be done now."""
        match act := acts.parse_act(text, self._build):
            case acts.Press(button):
                self._check_button(button)
            case acts.Release(button):
                if button not in self._pressing:
                    self._check_button(button)
            case acts.Strike(fault, pod) | acts.Mend(fault, pod):
                if fault != acts.POWER_CUT:
                    check_fault(self._build, fault, pod)
            case acts.Lift() | acts.Put():
                raise InputError("The page moves no card by an act. Drag it, or pick it.")
            case _:
                raise InputError("The page keeps its own time. Send an act, such as: press 1")
        return act

    def do(self, act: acts.Act) -> None:
        """A broken part lets no time pass, or a few of them would run an open question out."""
        if isinstance(act, acts.Press | acts.Release) or act == acts.Strike(acts.POWER_CUT):
            self._busy_until = self._surface.now() + _AFTER_A_PRESS
        if isinstance(act, acts.Release):
            self._pressing.discard(act.button)
            self._cast(self._release(act))
            return
        if isinstance(act, acts.Press):
            self._pressing.add(act.button)
        self._surface.act(act)

    def let_go(self) -> None:
        while self._pressing:
            self._surface.act(acts.Release(self._pressing.pop()))

    def may_drag(self, source: Place) -> bool:
        return bool(self.drops(source) or self._look_at(source))

    def drops(self, source: Place) -> Picks:
        """The places whose cards this one may be swapped with."""
        if self._may_swap_any:
            return tuple(place for place in self._views.game.pods if place != source)
        return (*self._swaps_of(source),)

    def drag(self, source: Place, target: Place | None) -> None:
        """A swap if that is open to them, or else a look, or else nothing."""
        if target and (picks := self._swaps_of(source).get(target)):
            self._person.pick(picks)
        elif target and target in self.drops(source):
            self._slip(source, target)
        elif picks := self._look_at(source):
            self._person.pick(picks)

    @property
    def _is_choosing_cards(self) -> bool:
        return self._party.has_person and self._views.game.with_cards

    @property
    def _may_swap_any(self) -> bool:
        """Only the night's swaps count. In one's own turn to swap, a second would undo the move."""
        game = self._views.game
        is_awake = self._party.has_person and self._person.view.awake
        is_own_swap = is_awake and game.call and any(turn.moves_cards for turn in game.call.turns)
        is_night = game.phase is Phase.NIGHT and self._views.activity is Activity.NIGHT
        return self.may_touch_all and game.with_cards and is_night and not is_own_swap

    def _swaps_of(self, source: Place) -> dict[Place, Picks]:
        return swaps_of(self._person.view, source) if self._is_choosing_cards else {}

    def _look_at(self, source: Place) -> Picks:
        return look_at(self._person.view, source) if self._is_choosing_cards else ()

    def _slip(self, *places: Place) -> None:
        """In one go, so that no bot's hand can come between."""
        pods = [self._views.game.pods[place] for place in places]
        cards = [card for pod in pods for card in self._surface.cards_on(pod)[-1:]]
        if len(cards) == len(pods):
            for pod in pods:
                self.do(acts.Lift(pod))
            for pod, card in zip(reversed(pods), cards, strict=True):
                self.do(acts.Put(pod, card))

    def _check_button(self, button: int) -> None:
        if button == TABLE_BUTTON:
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
        await self._person.player.hands.wait(pressed + _SHORTEST_PRESS - now)
        self._surface.act(release)
