"""Telling what has gone wrong. Only scenes with eyes open and nothing at stake do it."""

import logging
from collections.abc import Collection
from dataclasses import replace
from typing import NoReturn

from wolftable.core.clock import NEVER, SECOND
from wolftable.core.errors import FileProblem
from wolftable.core.script import Wait, race
from wolftable.doctor.findings import Finding, explain
from wolftable.hardware.events import SHARED_READER, TABLE_BUTTON, Fault, Trouble, merged
from wolftable.output.lamps.patterns import Pattern
from wolftable.output.screen.frames import Icon, Notice
from wolftable.output.voice.lines import Line, has_line, line
from wolftable.scenes import pacing
from wolftable.scenes.covering import may_uncover, uncover
from wolftable.table import Phase, Table
from wolftable.table.health import DEAD_READER

log = logging.getLogger(__name__)

_MISHAP_TITLES = {
    "storage": "Cannot save",
    "damaged": "Damaged file",
    "lost-game": "Game lost",
    "settings": "Settings",
}
_MISHAP_CURES = {
    "storage": "Disk full, or file locked or read-only. Play goes on.",
    "damaged": "It was set aside. Play goes on.",
    "lost-game": "Its file was damaged. Deal again.",
}
_MOST_PODS_SAID = 4
"""The most pods that the voice lists. Any more are left to the screen and the lamps."""
_TELLTALES = (Fault.NEIGHBOUR_READ, Fault.NOT_A_CARD)
"""Faults that show only on an empty pod, and so would tell whose card was lifted in a game."""
_TOLD_UNDER_COVER = (Fault.SECRET_SHOWING, Fault.BUTTON_STUCK)
"""Word of any other fault would send somebody to look at a part that still shows a secret."""


async def tell_troubles(table: Table) -> NoReturn:
    """Runs beside a scene, and speaks up whenever the voice is free."""
    while True:
        await table.wait_until(table.quiet_from)
        if table.now < table.quiet_from:
            continue
        table.storage.catch_up(table.now)
        if table.storage.untold:
            await _tell(table, *_of_mishap(table.storage.untold.pop(0)))
        elif may_uncover(table):
            await uncover(table)
        elif trouble := _take_untold(table):
            await tell(table, trouble)
        else:
            await table.event(table.now + SECOND)


async def tell_of_dead_readers(table: Table) -> None:
    """Names those that the day had no time for, before the cards are dealt again."""
    while trouble := _take_untold(table, DEAD_READER):
        await tell(table, trouble)


async def refuse_phones(table: Table) -> NoReturn:
    """Runs beside a scene that wants cards. It speaks at once, as a phone is soon taken away."""
    while True:
        if trouble := _take_untold(table, [Fault.NOT_A_CARD]):
            table.hush()
            await tell(table, trouble)
        else:
            await table.event()


async def tell(table: Table, trouble: Trouble) -> None:
    """Says and shows a trouble. One that needs no mending has no line, and is passed over."""
    id = f"trouble.{trouble.fault}"
    is_table_button = trouble.fault is Fault.BUTTON_STUCK and TABLE_BUTTON in trouble.pods
    if is_table_button and (others := tuple(pod for pod in trouble.pods if pod != TABLE_BUTTON)):
        await tell(table, replace(trouble, pods=others))
        trouble = replace(trouble, pods=(TABLE_BUTTON,))
    if trouble.pods == (SHARED_READER,) and has_line(f"{id}-shared"):
        id += "-shared"
    elif trouble.fault is Fault.SECRET_SHOWING:
        id = f"trouble.secret-on-{trouble.light}"
    if has_line(id):
        finding = explain(trouble, table.settings.build)
        pods = finding.pods
        words = line(id, pods=pods if len(pods) <= _MOST_PODS_SAID else ())
        words = words.worded("table") if is_table_button else words
        await race(_tell(table, notice_of(id, finding), words), _flash(table, pods))


def notice_of(id: str, finding: Finding) -> Notice:
    return Notice(id=id, title=finding.part, text=finding.text, picture=Icon.WRENCH)


def _take_untold(table: Table, among: Collection[Fault] = tuple(Fault)) -> Trouble | None:
    """The oldest trouble that may be told now, for all the pods that have it."""
    untold = table.health.untold
    in_lobby = table.outputs.phase is Phase.LOBBY
    if table.health.may_show_a_secret:
        among = [fault for fault in among if fault in _TOLD_UNDER_COVER]
    if not table.health.pods:  # A party's speaker is a page, which says itself what to do.
        among = [fault for fault in among if fault is not Fault.NO_SPEAKER]
    for trouble, group in merged(untold).items():
        if trouble.fault in among and (in_lobby or trouble.fault not in _TELLTALES):
            untold[:] = [each for each in untold if each not in group]
            return trouble
    return None


def _of_mishap(mishap: FileProblem) -> tuple[Notice, Line]:
    id = f"trouble.{mishap.kind}"
    text = _MISHAP_CURES.get(mishap.kind, str(mishap))
    return Notice(id=id, title=_MISHAP_TITLES[mishap.kind], text=text), line(id)


async def _tell(table: Table, notice: Notice, words: Line) -> None:
    table.outputs.notice = notice
    try:
        log.warning("%s: %s", notice.title, notice.text)
        await table.say(words)
        await table.wait(pacing.GLANCE)
    finally:
        table.outputs.notice = None


async def _flash(table: Table, pods: Collection[int]) -> NoReturn:
    """Flashes these lamps over the scene's own, however often the scene lights those afresh."""
    beneath = flashing = table.outputs.lamps
    try:
        while True:
            if table.outputs.lamps is not flashing:
                beneath = table.outputs.lamps
            table.light(flashing := {**beneath, **dict.fromkeys(pods, Pattern.ATTENTION)})
            await Wait(NEVER)
    finally:
        if table.outputs.lamps is flashing:
            table.light(beneath)
