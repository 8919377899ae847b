"""The news of the classic game: who has died, and never how a night's victim did."""

from collections.abc import Sequence
from dataclasses import replace

from wolftable.output.lamps.patterns import Pattern
from wolftable.output.screen.frames import Icon, Notice, Roster
from wolftable.output.voice.lines import Line, line
from wolftable.scenes import naming, pacing
from wolftable.scenes.covering import cover_secrets
from wolftable.scenes.daylight import break_dawn, light_the_present
from wolftable.storage.journal import Match
from wolftable.storage.journal.entries import Mourned, WentOn
from wolftable.table import Activity, Phase, Table
from wolftable_engine.asks import Dawn
from wolftable_engine.game import Cause
from wolftable_engine.places import Seat

_BY_DAY = {
    Cause.VOTE: ("trial.lynched", "Cast out"),
    Cause.GRIEF: ("trial.grief", "Broken heart"),
    Cause.LEFT: ("day.left", "Gone home"),
}


async def morning(table: Table, match: Match, dawn: Dawn) -> None:
    await cover_secrets(table, table.now)  # After a power cut, the night is not entered again.
    table.outputs.phase = Phase.DAY
    table.begin(Activity.NEWS)
    light_the_present(table, match)
    table.draw(Notice(id="morning", title=f"Day {dawn.round}", text="Wake up", picture=Icon.SUN))
    await table.wait_until(break_dawn(table) + pacing.COUNT)
    if dead := sorted(dawn.deaths, key=match.pods.__getitem__):
        news = line("morning.died", seats=match.pods_of(dead))
        await tell_deaths(table, match, dead, "Lost in the night", news)
    else:
        table.draw(Notice(id="morning.nobody", title="Nobody died", picture=Icon.SUN))
        await table.say(line("morning.nobody"))
    are_the_first = _are_the_first_dead(match)
    match.write(Mourned(), WentOn())
    if match.game.ask:
        if are_the_first:
            await table.say(line("morning.keep-silent"))
        table.announce(line("morning.talk"))


async def mourn(table: Table, match: Match) -> None:
    """Tells the deaths of the day, whose causes everyone has seen."""
    light_the_present(table, match)
    for death in match.unmourned:
        id, title = _BY_DAY[death.cause]
        await tell_deaths(table, match, [death.seat], title, line(id, seat=match.pods[death.seat]))
    are_the_first = _are_the_first_dead(match)
    match.write(Mourned())
    if are_the_first and match.game.ask:
        await table.say(line("morning.keep-silent"))


def _are_the_first_dead(match: Match) -> bool:
    """Whether the deaths being told are the first of anybody who stays at the table."""
    stay = [death for death in match.game.deaths if death.cause is not Cause.LEFT]
    return bool(stay) and stay[0] in match.unmourned


async def tell_deaths(
    table: Table, match: Match, dead: Sequence[Seat], title: str, news: Line
) -> None:
    await table.wait_until(table.quiet_from)
    names = naming.labels(table, match, dead)
    table.draw(Roster(id=news.id, title=title, picture=Icon.GRAVE, names=names))
    table.light({**table.outputs.lamps, **dict.fromkeys(match.pods_of(dead), Pattern.DEAD)})
    table.status = replace(table.status, told_dead=(*table.status.told_dead, *dead))
    table.sound("death")
    await table.say(news)
    await table.wait(pacing.GROANS)
