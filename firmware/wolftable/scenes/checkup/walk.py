"""The walk round the table: each button, reader and lamp, then the screen and the speaker."""

from collections.abc import Sequence
from itertools import cycle
from typing import NoReturn

from wolftable.core.clock import MILLISECOND, SECOND
from wolftable.core.script import race
from wolftable.doctor.evidence import COLOURS, CheckKind, CheckStep, Evidence
from wolftable.doctor.findings import name_pods
from wolftable.hardware.events import SHARED_READER, TABLE_BUTTON, Fault, ReaderState
from wolftable.output.lamps.patterns import Pattern
from wolftable.scenes.checkup.guide import PATIENCE, Guide

_UNBUILT = 3 * SECOND
"""The patience for a pod whose reader is missing too."""
_TO_LAY_CARDS = 60 * SECOND
_EACH_COLOUR = 700 * MILLISECOND
_BLINK = 300 * MILLISECOND
_YES_OR_NO = "Tap: yes. Hold: no"
_PATTERNS = dict(zip(COLOURS, (Pattern.RED, Pattern.GREEN, Pattern.BLUE), strict=True))


class Walk:
    """The steps of the guided check, which record what they see as `Evidence`."""

    def __init__(self, guide: Guide, evidence: Evidence) -> None:
        self._guide, self._table, self._evidence = guide, guide.table, evidence
        self._has_pods = SHARED_READER not in self._table.health.readers

    async def try_table_button(self) -> None:
        await self._try_button(
            CheckStep(CheckKind.TABLE_BUTTON, "Table button", "Tap it", TABLE_BUTTON)
        )

    async def try_parts(self) -> None:
        if not self._has_pods:
            await self._try_reader(
                CheckStep(CheckKind.READER, "Reader", "Lay a card on it", SHARED_READER)
            )
        for pod in self._table.health.pods:
            await self._try_pod(pod)
        self._table.light({})
        await self._try_screen()
        await self._try_speaker()

    async def prepare_to_measure(self) -> None:
        if self._bare_readers():
            step = CheckStep(CheckKind.CARDS, "Read rates", "Lay a card on every reader. Then tap")
            until = self._guide.ask(step, _TO_LAY_CARDS)
            await race(self._guide.yes_or_no(until), self._all_laid())
        self._guide.ask(CheckStep(CheckKind.MEASURING, "Measuring", "Hands off, please"))

    async def _try_pod(self, pod: int) -> None:
        title = name_pods([pod], self._table.settings.build)
        has_no_reader = self._has_pods and self._is_dead(pod)
        self._table.light({pod: Pattern.POINTER})
        step = CheckStep(CheckKind.BUTTON, title, "Tap its button", pod)
        await self._try_button(step, _UNBUILT if has_no_reader else PATIENCE)
        if self._has_pods:
            await self._try_reader(CheckStep(CheckKind.CARD, title, "Lay a card on it", pod))
        if self._evidence.presses[pod] or not has_no_reader:
            await self._try_lamp(pod, title)

    async def _try_button(self, step: CheckStep, patience: int = PATIENCE) -> None:
        """Asks for a press, and once more if it comes at the wrong pod, which may be a slip."""
        arrived: frozenset[int] = frozenset()
        for _ in range(0 if self._table.health.suffers(Fault.BUTTON_STUCK, step.pod) else 2):
            arrived, is_hold = await self._guide.press(self._guide.ask(step, patience))
            if is_hold and step.pod not in arrived:
                arrived = frozenset()
            if arrived <= {step.pod}:
                break
        self._evidence.presses[step.pod] = arrived

    async def _try_reader(self, step: CheckStep) -> None:
        """Asks for a card. One that lies there already could be on any pod, so it is laid again."""
        if self._is_dead(step.pod):
            return
        again = CheckStep(
            CheckKind.CARD_AGAIN, step.title, "Lift the card, and lay it down again", step.pod
        )
        first = again if self._table.readers.uid_on(step.pod) else step
        arrived = await self._guide.card(self._guide.ask(first))
        if arrived - {step.pod}:
            arrived = await self._guide.card(self._guide.ask(again))
        self._evidence.cards[step.pod] = arrived

    async def _try_lamp(self, pod: int, title: str) -> None:
        boards_lost = sum(t.fault is Fault.LAMP_BOARD_MISSING for t in self._table.health.troubles)
        if boards_lost == len(COLOURS):
            return
        if self._has_pods and not boards_lost:
            step = CheckStep(CheckKind.COLOURS, title, f"Red, green, blue? {_YES_OR_NO}", pod)
            colours = self._flash(pod, [*_PATTERNS.values()], _EACH_COLOUR)
            if await race(self._question(step), colours) is False:
                for colour in COLOURS:
                    text = f"Which lamp blinks {colour}? Tap its button. Hold: none"
                    await self._find_lamp(
                        CheckStep(CheckKind.FIND_COLOUR, title, text, pod, colour)
                    )
        else:
            step = CheckStep(CheckKind.BLINK, title, f"Does its lamp blink? {_YES_OR_NO}", pod)
            if await race(self._question(step), self._flash(pod, [Pattern.BLUE], _BLINK)) is False:
                text = "Which lamp blinks? Tap its button. Hold: none"
                await self._find_lamp(CheckStep(CheckKind.FIND, title, text, pod))

    async def _find_lamp(self, step: CheckStep) -> None:
        blinking = self._flash(step.pod, [_PATTERNS.get(step.colour, Pattern.BLUE)], _BLINK)
        arrived, is_hold = await race(self._guide.press(self._guide.ask(step)), blinking)
        self._evidence.strays[step.pod, step.colour] = frozenset() if is_hold else arrived

    async def _flash(self, pod: int, patterns: Sequence[Pattern], each: int) -> NoReturn:
        """Shows the patterns in turn, with a dark spell between rounds."""
        turns = cycle([*patterns, None])
        while True:
            pattern = next(turns)
            self._table.light({pod: pattern} if pattern else {})
            await self._table.wait(each)

    async def _try_screen(self) -> None:
        border = CheckStep(CheckKind.SCREEN, "Screen", f"A line all round the edge? {_YES_OR_NO}")
        if self._table.has_screen and await self._question(border) is False:
            await self._question(
                CheckStep(CheckKind.GLOW, "Screen", f"Is anything lit? {_YES_OR_NO}")
            )

    async def _try_speaker(self) -> None:
        if not self._table.health.suffers(Fault.NO_SPEAKER):
            self._table.sound("read")
            await self._question(
                CheckStep(CheckKind.SPEAKER, "Speaker", f"Can you hear me? {_YES_OR_NO}")
            )

    async def _question(self, step: CheckStep) -> bool | None:
        answer = await self._guide.yes_or_no(self._guide.ask(step))
        self._evidence.answers[step.ask, step.pod] = answer
        return answer

    async def _all_laid(self) -> None:
        while self._bare_readers():
            await self._table.event()

    def _bare_readers(self) -> list[int]:
        readers, uid_on = self._table.health.readers, self._table.readers.uid_on
        return [reader for reader in readers if not (uid_on(reader) or self._is_dead(reader))]

    def _is_dead(self, reader: int) -> bool:
        reading = self._table.readers.readings.get(reader)
        return reading is not None and reading.state is ReaderState.DEAD
