"""Waiting for players on phones, who may be slow or out of reach, and telling of handovers."""

from collections.abc import Callable
from dataclasses import replace
from typing import NoReturn

from wolftable.core.clock import NEVER
from wolftable.core.script import Wait, race
from wolftable.output.voice.lines import line
from wolftable.scenes import naming, pacing
from wolftable.scenes.asking import KEEP_WAITING, Question, ask_anyone, is_sure
from wolftable.storage.journal import Match
from wolftable.storage.journal.entries import Leaving
from wolftable.table import Activity, Table
from wolftable_engine.places import Seat

Awaited = Callable[[], list[Seat]]

_MOST_SEATS_SAID = 4


def on_phones(table: Table, match: Match) -> list[Seat]:
    return [seat for seat in match.present if table.is_phone(match.pods[seat])]


async def wait_for_phones(table: Table, match: Match) -> None:
    """Until every seat can be reached, or is dropped. Roles play no part in it."""

    def missing() -> list[Seat]:
        return [seat for seat in match.present if not table.can_reach(match.pods[seat])]

    if missing():
        table.begin(Activity.AWAITING_PHONES)
        await wait_for(table, match, missing, "phone.missing", pacing.RECONNECTING)
    while table.handovers:
        await Wait(NEVER)


async def wait_for(table: Table, match: Match, awaited: Awaited, id: str, patience: int) -> None:
    """Until nobody is awaited. Once patience runs out, they are named, and may be dropped."""
    await race(_none_left(table, awaited), table.wait(patience))
    if awaited():
        await race(
            _none_left(table, awaited),
            _keep_naming(table, match, awaited, id),
            _offer_to_drop(table, match, awaited),
        )
        table.hush()


async def _none_left(table: Table, awaited: Awaited) -> None:
    while seats := awaited():
        table.status = replace(table.status, awaited=tuple(seats))
        await Wait(NEVER)
    table.status = replace(table.status, awaited=())


async def _keep_naming(table: Table, match: Match, awaited: Awaited, id: str) -> NoReturn:
    while True:
        await table.wait_until(table.quiet_from)
        if pods := match.pods_of(awaited()[:_MOST_SEATS_SAID]):
            await table.say(line(id, seats=pods))
        await table.wait(pacing.IDLE)


async def _offer_to_drop(table: Table, match: Match, awaited: Awaited) -> NoReturn:
    while True:
        seats = awaited()
        if seat := await race(_whom_to_drop(table, match, seats), _change(awaited, seats)):
            match.write(Leaving(seat))


async def _whom_to_drop(table: Table, match: Match, seats: list[Seat]) -> Seat | None:
    items = {naming.item(table, match, seat): seat for seat in seats}
    question = Question("phone.drop", "Go on without whom?", [KEEP_WAITING, *items])
    item = await ask_anyone(table, question)
    return items[item] if item in items and await is_sure(table, "phone.drop-sure", item) else None


async def _change(awaited: Awaited, seats: list[Seat]) -> None:
    while awaited() == seats:
        await Wait(NEVER)


async def tell_handovers(table: Table) -> NoReturn:
    """Runs beside the evening. Each is said until it has been heard out."""
    while True:
        while not table.handovers:
            await Wait(NEVER)
        words = line("phone.handover", seat=table.handovers[0])
        await table.say(words)
        if table.last_line == words and table.quiet_from > table.now - pacing.BETWEEN_CALLS:
            table.handovers.pop(0)
