"""An emulated person who follows the guided check, by the lamps, pixels and sound alone."""

from collections.abc import Callable
from itertools import groupby
from typing import NoReturn, Protocol

from wolftable.core.clock import MILLISECOND, NEVER
from wolftable.core.script import Wait
from wolftable.doctor.evidence import COLOURS, CheckKind, CheckStep
from wolftable.hardware.board import Colour
from wolftable.hardware.events import TABLE_BUTTON, readers_of
from wolftable.sim.players.acts import Lift, Put
from wolftable.sim.players.cards import ROLES
from wolftable.sim.players.hands import REACTION, Hands, Tabletop
from wolftable_wiring.build import Build

_GLANCE = 100 * MILLISECOND
_WIDTH, _LAST_PAGE = 128, 7 * 128
_CARDS = tuple(ROLES)


class Senses(Protocol):
    """What a person can see and hear of a table."""

    def lamps(self) -> tuple[Colour, ...]: ...

    def screen_pixels(self) -> bytes: ...

    def hear(self) -> bytes: ...


class Builder(Hands):
    """Carries one card round the pods, and answers with a button that has been seen to work."""

    def __init__(self, tabletop: Tabletop, senses: Senses, build: Build) -> None:
        super().__init__(tabletop)
        self._senses = senses
        self._readers = readers_of(build)
        self._step: CheckStep | None = None
        self._button = TABLE_BUTTON

    def read(self, step: CheckStep) -> None:
        """Takes a prompt from the terminal."""
        self._step = step
        if step.ask is CheckKind.SPEAKER:
            self._senses.hear()

    async def listen(self, until: int = NEVER) -> None:
        """Waits without reading the trace, which would tell what a broken part fails to show."""
        await Wait(until)

    async def work(self) -> NoReturn:
        while True:
            step, self._step = self._step, None
            if step:
                await self._follow(step)
            else:
                await self.listen()

    async def _follow(self, step: CheckStep) -> None:
        senses = self._senses
        match step.ask:
            case CheckKind.BUTTON | CheckKind.TABLE_BUTTON:
                await self._answer(True, step.pod)
                if self._step and step.pod != TABLE_BUTTON:
                    self._button = step.pod
            case CheckKind.CARD | CheckKind.READER | CheckKind.CARD_AGAIN:
                await self._carry_card_to(step.pod)
            case CheckKind.COLOURS:
                shown = groupby(_name(lamps[step.pod - 1]) for lamps in await self._watch(22))
                await self._answer([name for name, _ in shown if name][:3] == [*COLOURS])
            case CheckKind.BLINK:
                await self._answer(step.pod in await self._blinking(""))
            case CheckKind.FIND | CheckKind.FIND_COLOUR:
                pods = await self._blinking(step.colour)
                await self._answer(bool(pods), min(pods, default=None))
            case CheckKind.SCREEN:
                await self._judge(lambda: _has_border(senses.screen_pixels()))
            case CheckKind.GLOW:
                await self._judge(lambda: any(senses.screen_pixels()))
            case CheckKind.SPEAKER:
                await self._judge(lambda: any(senses.hear()))
            case CheckKind.CARDS:
                await self._lay_cards()

    async def _carry_card_to(self, pod: int) -> None:
        for reader in self._readers:
            if _CARDS[0] in self.tabletop.cards_on(reader):
                self.tabletop.act(Lift(reader))
        await self.wait(REACTION)
        await self.put(pod, _CARDS[0])

    async def _lay_cards(self) -> None:
        for reader, card in zip(self._readers, _CARDS, strict=False):
            self.tabletop.act(Put(reader, card))
        await self.wait(REACTION)
        if not self._step:
            await self._answer(True)

    async def _blinking(self, colour: str) -> list[int]:
        """The pods whose lamps go on and off, in that colour if one is named."""
        by_pod = zip(*await self._watch(10), strict=True)
        seen = ({_name(lamp) for lamp in lamps} for lamps in by_pod)
        return [
            pod
            for pod, names in enumerate(seen, start=1)
            if "" in names and (colour in names if colour else len(names) > 1)
        ]

    async def _watch(self, glances: int) -> list[tuple[Colour, ...]]:
        await self.wait(2 * _GLANCE)  # For the lamps of the last step to fade.
        seen = []
        for _ in range(glances):
            seen.append(self._senses.lamps())
            await self.wait(_GLANCE)
        return seen

    async def _judge(self, is_so: Callable[[], bool]) -> None:
        await self.wait(REACTION)
        await self._answer(is_so())

    async def _answer(self, yes: bool, button: int | None = None) -> None:
        await self.wait(REACTION)
        await (self.tap if yes else self.hold)(self._button if button is None else button)


def _name(lamp: Colour) -> str:
    return " ".join(name for name, share in zip(COLOURS, lamp, strict=True) if share)


def _has_border(pixels: bytes) -> bool:
    top, bottom = pixels[:_WIDTH], pixels[_LAST_PAGE:]
    sides = pixels[::_WIDTH] + pixels[_WIDTH - 1 :: _WIDTH]
    return (
        all(byte & 0x01 for byte in top)
        and all(byte & 0x80 for byte in bottom)
        and all(byte == 0xFF for byte in sides)
    )
