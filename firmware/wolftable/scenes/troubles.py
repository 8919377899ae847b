"""Telling what has gone wrong. Only scenes with eyes open and nothing at stake do it."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

from wolftable.clock import SECOND
from wolftable.errors import Mishap
from wolftable.scenes import pacing
from wolftable.sensed import SHARED_READER, Trouble
from wolftable.show.frames import Icon, Notice
from wolftable.show.lines import Line, has_line, line
from wolftable.table import Table

log = logging.getLogger(__name__)

_MISHAP_TITLES = {"storage": "Cannot save", "damaged": "Damaged file", "settings": "Settings"}
_MISHAP_CURES = {
    "storage": "The disk is full or read-only. Play goes on.",
    "damaged": "It was set aside. Play goes on.",
}


async def tell_troubles(table: Table) -> NoReturn:
    """Runs beside a scene, and speaks up whenever the voice is free."""
    while True:
        await table.wait_until(table.quiet_from)
        if table.now < table.quiet_from:
            continue
        if table.memory.untold:
            await _tell(table, *_of_mishap(table.memory.untold.pop(0)))
        elif table.parts.untold:
            await tell(table, table.parts.untold.pop(0))
        else:
            await table.event(table.now + SECOND)


async def tell(table: Table, trouble: Trouble) -> None:
    """Says nothing of a trouble that the drivers ride out, and that nobody needs to mend."""
    id = f"trouble.{trouble.fault}"
    if trouble.pods == (SHARED_READER,) and has_line(f"{id}-shared"):
        id += "-shared"
    if not has_line(id):
        return
    pods = tuple(pod for pod in trouble.pods if pod != SHARED_READER)
    numbers = ", ".join(map(str, pods))
    title = trouble.part or (f"Pod{'s' * (len(pods) > 1)} {numbers}" if pods else "Fault")
    text = table.announcer.speech(line(id, pods=())).text
    notice = Notice(id=id, title=title, text=text, picture=Icon.WRENCH)
    await _tell(table, notice, line(id, pods=pods))


def _of_mishap(mishap: Mishap) -> tuple[Notice, Line]:
    id = f"trouble.{mishap.kind}"
    text = _MISHAP_CURES.get(mishap.kind, mishap.message)
    return Notice(id=id, title=_MISHAP_TITLES[mishap.kind], text=text), line(id)


async def _tell(table: Table, notice: Notice, words: Line) -> None:
    with _covering(table, notice):
        log.warning("%s: %s", notice.title, notice.text)
        await table.say(words)
        await table.wait(pacing.GLANCE)


@contextmanager
def _covering(table: Table, notice: Notice) -> Iterator[None]:
    table.show.notice = notice
    try:
        yield
    finally:
        table.show.notice = None
