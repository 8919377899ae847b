"""Lamps or a screen that froze at night and could not be darkened have to be covered by hand."""

from wolftable.core.script import race
from wolftable.hardware.events import Fault
from wolftable.output.voice.lines import line
from wolftable.scenes import pacing
from wolftable.table import Table


async def cover_secrets(table: Table, moment: int) -> int:
    """Comes before any line that opens eyes. Gives the moment at which that line may be said.

    It speaks only between calls, so its timing tells nothing of what anybody did in one.
    """
    await table.wait_until(moment)
    if may_uncover(table):
        await uncover(table)
        await table.wait_until(moment := table.now + pacing.SLOWER_TO_COVER)
    while table.health.unheeded(Fault.SECRET_SHOWING):
        if await race(_ask_for_cover(table), _gone_dark(table)):
            table.health.heed(Fault.SECRET_SHOWING)
        table.hush()
        await table.wait_until(moment := table.now + pacing.DOZING_OFF)
    return moment


def may_uncover(table: Table) -> bool:
    """Whether what was covered works again. The game then counts on its being seen."""
    return table.has_a_cover_on and not table.health.may_show_a_secret


async def uncover(table: Table) -> None:
    await table.say(line("trouble.uncover"))
    table.has_a_cover_on = False


async def _ask_for_cover(table: Table) -> bool:
    """Whether somebody says that all is covered. A part that has frozen since is not."""
    showing = table.health.unheeded(Fault.SECRET_SHOWING)
    for trouble in showing:
        await table.say(line(f"trouble.secret-on-{trouble.light}"))
    until = table.announce(line("trouble.covered")) + pacing.TIME_TO_COVER
    if await table.hold(table.health.pods, until) is None:
        return False
    table.has_a_cover_on = True
    await table.cut_in(line("trouble.keep-covered"))
    await table.wait(pacing.SLOWER_TO_COVER)
    return showing == table.health.unheeded(Fault.SECRET_SHOWING)


async def _gone_dark(table: Table) -> bool:
    while table.health.may_show_a_secret:
        await table.event()
    return False
