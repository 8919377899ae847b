"""Somebody to follow the guided check on an emulated table, by their own eyes and ears alone."""

from collections.abc import Callable
from itertools import groupby
from typing import NoReturn, Protocol

from wolftable.core.clock import MILLISECOND, NEVER, SECOND, Clock
from wolftable.core.script import Wait
from wolftable.doctor.evidence import COLOURS, CheckKind, CheckStep
from wolftable.hardware.board import Colour
from wolftable.hardware.events import TABLE_BUTTON, readers_of
from wolftable_wiring.build import Build

_REACTION = 600 * MILLISECOND
_TAP, _HOLD = 100 * MILLISECOND, 800 * MILLISECOND
_GLIMPSE = 100 * MILLISECOND
_WIDTH, _LAST_PAGE = 128, 7 * 128


class Workbench(Protocol):
    """What a person can do to a table, and see of it."""

    @property
    def clock(self) -> Clock: ...

    def put(self, reader: int, uid: bytes) -> None: ...

    def take_away(self, uid: bytes) -> object: ...

    def press(self, button: int) -> None: ...

    def release(self, button: int) -> None: ...

    def lamps(self) -> tuple[Colour, ...]: ...

    def screen_pixels(self) -> bytes: ...

    def hear(self) -> bytes: ...


class Builder:
    """Carries one card round the pods, and answers with a button that has been seen to work."""

    def __init__(self, backend: Workbench, build: Build) -> None:
        self._backend = backend
        self._readers = readers_of(build)
        self._step: CheckStep | None = None
        self._button = TABLE_BUTTON

    def read(self, step: CheckStep) -> None:
        """Takes a prompt from the terminal."""
        self._step = step
        if step.ask is CheckKind.SPEAKER:
            self._backend.hear()

    async def work(self) -> NoReturn:
        while True:
            step, self._step = self._step, None
            if step:
                await self._follow(step)
            else:
                await Wait(NEVER)

    async def _follow(self, step: CheckStep) -> None:
        backend = self._backend
        match step.ask:
            case CheckKind.BUTTON | CheckKind.TABLE_BUTTON:
                await self._press(step.pod, _TAP)
                if self._step and step.pod != TABLE_BUTTON:
                    self._button = step.pod
            case CheckKind.CARD | CheckKind.READER | CheckKind.CARD_AGAIN:
                backend.take_away(_sticker(0))
                await self._wait(_REACTION)
                backend.put(step.pod, _sticker(0))
            case CheckKind.COLOURS:
                shown = groupby(await self._watch(step.pod, 22 * _GLIMPSE))
                await self._answer([name for name, _ in shown if name][:3] == [*COLOURS])
            case CheckKind.BLINK:
                await self._answer(step.pod in await self._blinking(""))
            case CheckKind.FIND | CheckKind.FIND_COLOUR if pods := await self._blinking(
                step.colour
            ):
                await self._press(pods[0], _TAP)
            case CheckKind.FIND | CheckKind.FIND_COLOUR:
                await self._answer(False)
            case CheckKind.SCREEN:
                await self._judge(lambda: _has_border(backend.screen_pixels()))
            case CheckKind.GLOW:
                await self._judge(lambda: any(backend.screen_pixels()))
            case CheckKind.SPEAKER:
                await self._judge(lambda: any(backend.hear()))
            case CheckKind.CARDS:
                await self._lay_cards()

    async def _lay_cards(self) -> None:
        self._backend.take_away(_sticker(0))
        for reader in self._readers:
            self._backend.put(reader, _sticker(reader))
        await self._wait(_REACTION)
        if not self._step:
            await self._answer(True)

    async def _watch(self, pod: int, duration: int) -> list[str]:
        return [_name(lamps[pod - 1]) for lamps in await self._glimpses(duration)]

    async def _blinking(self, colour: str) -> list[int]:
        """The pods whose lamps go on and off, in that colour if one is named."""
        by_pod = zip(*await self._glimpses(SECOND), strict=True)
        seen = ({_name(lamp) for lamp in lamps} for lamps in by_pod)
        return [
            pod
            for pod, names in enumerate(seen, start=1)
            if "" in names and (colour in names if colour else len(names) > 1)
        ]

    async def _glimpses(self, duration: int) -> list[tuple[Colour, ...]]:
        await self._wait(2 * _GLIMPSE)  # For the lamps of the last step to fade.
        glimpses = []
        for _ in range(duration // _GLIMPSE):
            glimpses.append(self._backend.lamps())
            await self._wait(_GLIMPSE)
        return glimpses

    async def _judge(self, is_so: Callable[[], bool]) -> None:
        await self._wait(_REACTION)
        await self._answer(is_so())

    async def _answer(self, yes: bool) -> None:
        await self._press(self._button, _TAP if yes else _HOLD)

    async def _press(self, button: int, duration: int) -> None:
        await self._wait(_REACTION)
        self._backend.press(button)
        await self._wait(duration)
        self._backend.release(button)
        await self._wait(_GLIMPSE)

    async def _wait(self, duration: int) -> None:
        clock = self._backend.clock
        end = clock.now() + duration
        while clock.now() < end:
            await Wait(end)


def _sticker(number: int) -> bytes:
    return bytes([0x04, 0xD0, 0xC7, 0x02, 0x5A, 0x61, number])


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
