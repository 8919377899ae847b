"""The day of One Night: talk against the clock, with the cards left alone."""

from typing import NoReturn

from wolftable.core.script import race
from wolftable.hardware.events import ReaderState, Reading
from wolftable.output.screen.frames import Countdown
from wolftable.output.voice.lines import line
from wolftable.scenes import pacing
from wolftable.scenes.asking import run_clock
from wolftable.scenes.daylight import MINUTE, break_dawn, keep_saving, light_the_present, talking
from wolftable.scenes.following import watch_cards
from wolftable.scenes.troubles import tell_troubles
from wolftable.scenes.vote import vote
from wolftable.storage.journal import Match
from wolftable.storage.journal.entries import WentOn
from wolftable.table import Activity, CardLook, Phase, Table
from wolftable_engine.asks import Dawn
from wolftable_engine.decks import in_wake_order
from wolftable_engine.places import Center


async def day(table: Table, match: Match) -> None:
    """From dawn until the votes are cast."""
    watch_cards(table, match)
    fouls_from = table.now + pacing.FOULS_AFTER_DAWN
    if match.asked is None:
        await race(_talk(table, match), _call_fouls(table, match, fouls_from))
    await race(vote(table, match), _call_fouls(table, match, fouls_from))


async def _talk(table: Table, match: Match) -> None:
    table.outputs.phase = Phase.DAY
    table.begin(Activity.TALK)
    light_the_present(table, match)
    if isinstance(match.game.ask, Dawn):
        match.write(WentOn())
        break_dawn(table)
    deal = match.setup.deal
    roles = in_wake_order(deal.game, deal.deck)
    with talking(table, match) as began:
        until = began + match.setup.day_minutes * MINUTE
        await race(
            run_clock(table, Countdown(id="day.talk", title="Day", seconds=0, roles=roles), until),
            _majority_hold(table, match),
            _remarks(table, until),
            keep_saving(table, match, began),
            tell_troubles(table),
        )
    if table.now >= until:
        await table.say(line("day.time-up"))


async def _remarks(table: Table, until: int) -> NoReturn:
    await table.say(line("day.talk"))
    if table.now < until - MINUTE:
        await table.wait_until(until - MINUTE)
        await table.say(line("day.one-minute"))
    await table.idle()


async def _majority_hold(table: Table, match: Match) -> None:
    pods = match.pods_of(match.present)
    with table.prompt(pods) as prompt:
        while await table.event():
            presses = table.buttons.down.items()
            held = [pod for pod, began in presses if prompt.counts(pod, began)]
            if 2 * sum(map(table.buttons.is_held, held)) > len(pods):
                table.hush()
                return


async def _call_fouls(table: Table, match: Match, start: int) -> NoReturn:
    """A missing card is a foul only once a reset has shown that its reader is not to blame."""
    await table.wait_until(start)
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
