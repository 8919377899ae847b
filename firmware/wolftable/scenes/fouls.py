"""Calling a foul when a card is lifted by day."""

from typing import NoReturn

from wolftable.hardware.events import ReaderState, Reading
from wolftable.output.voice.lines import line
from wolftable.scenes import pacing
from wolftable.scenes.following import watch_cards
from wolftable.storage.journal import Match
from wolftable.table import CardLook, Table
from wolftable_engine.places import Center


async def call_fouls(table: Table, match: Match) -> NoReturn:
    """A missing card is a foul only once a reset has shown that its reader is not to blame."""
    watch_cards(table, match)
    await table.wait_until(start := table.now + pacing.FOULS_AFTER_DAWN)
    watch_cards(table, match, patience=0)
    called: set[int] = set()
    while True:
        match await table.event():
            case Reading(pod, ReaderState.GONE) if table.health.is_steady(pod):
                called.add(pod)
                _call_foul(table, match, pod)
            case CardLook(pod) if pod in called:
                called.remove(pod)
            case CardLook(pod, _, began) if began >= start:
                _call_foul(table, match, pod)


def _call_foul(table: Table, match: Match, pod: int) -> None:
    if not match.is_counted:
        in_center = isinstance(match.place_on(pod), Center)
        table.announce(line("day.foul-center") if in_center else line("day.foul", seat=pod))
