"""With no screen, the voice reads out a question that is put with everyone's eyes open."""

import re
from collections.abc import Callable
from typing import NoReturn

from wolftable.core.clock import NEVER
from wolftable.core.script import Wait
from wolftable.output.screen.frames import PointerItem
from wolftable.output.voice.lines import Line, has_line, line
from wolftable.table import Phase, Table
from wolftable.table.prompt import Pointer
from wolftable_engine.places import Center
from wolftable_engine.roles import Role


def label_lines(label: str) -> list[Line]:
    """The line for these words of the screen, if there is one. A number goes without its unit."""
    words = re.findall(r"\w+", label.lower())
    id = "label." + "-".join(words[:1] if label[:1].isdigit() else words)
    return [line(id)] if has_line(id) else []


def item_lines(item: PointerItem, pod: int | None, note: str) -> list[Line]:
    if pod:
        return [line("label.seat", seat=pod)]
    if isinstance(item.place, Center):
        return [line("label.place", place=item.place)]
    if item.key in tuple(Role):
        return [line("label.role", card=item.key)]
    return label_lines(item.label) + ([] if ":" in note else label_lines(note))


async def read_aloud(
    table: Table, title: str, pointer: Pointer, lines_of: Callable[[PointerItem], list[Line]]
) -> NoReturn:
    """Runs beside a pointer. A pause at night is not spoken over until somebody taps."""
    while table.has_screen:
        await table.event()
    is_night = table.outputs.phase is Phase.NIGHT
    unsaid = [] if is_night else label_lines(title) + lines_of(pointer.item)
    moved = pointer.moved
    while True:
        if table.has_screen:
            moved, unsaid = pointer.moved, []
        elif pointer.moved != moved:
            moved, unsaid = pointer.moved, lines_of(pointer.item)
            table.hush()
        if unsaid and table.now >= table.quiet_from:
            table.announce(unsaid.pop(0))
        await Wait(table.quiet_from if unsaid else NEVER)
