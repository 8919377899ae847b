"""The end of either game: who died, their cards, who won, and then the night told again."""

from collections.abc import Iterable
from dataclasses import replace

from wolftable.core.script import race
from wolftable.output.lamps.patterns import Pattern
from wolftable.output.screen.frames import Icon, Notice, Picture, Roster, Spread
from wolftable.output.voice.lines import line
from wolftable.scenes import naming, pacing
from wolftable.scenes.morning import mourn, tell_deaths
from wolftable.scenes.retelling import retell
from wolftable.storage.journal import Match
from wolftable.storage.journal.entries import RanOut, Revealed
from wolftable.table import Activity, Phase, Table
from wolftable_engine.deal import Variant
from wolftable_engine.effects import Became
from wolftable_engine.game import Cause
from wolftable_engine.places import Seat
from wolftable_engine.roles import Role, Team

_VICTORIES: dict[Team, tuple[str, Picture]] = {
    Team.VILLAGE: ("Village wins", Role.VILLAGER),
    Team.WEREWOLF: ("Werewolves win", Role.WEREWOLF),
    Team.TANNER: ("Tanner wins", Role.TANNER),
}
_CARDS_TO_A_FRAME = 4


async def ending(table: Table, match: Match) -> None:
    table.outputs.phase = Phase.END
    table.begin(Activity.REVEAL)
    table.watch(())
    dead = sorted(death.seat for death in match.game.deaths)
    if not match.is_revealed:
        await (_tell_the_shots if match.variant is Variant.ONE_NIGHT else mourn)(table, match)
        await _turn_over(table, match, dead)
        await table.wait(pacing.GROANS)
        match.write(Revealed())
    await _name_the_winners(table, match)
    rest = [seat for seat in match.seats if seat not in dead]
    await race(_tell_the_rest(table, match, rest), table.hold(table.any_button))
    table.hush()
    if RanOut() in match.entries:
        await table.say(line("end.more-time"))


async def _tell_the_shots(table: Table, match: Match) -> None:
    """The vote has already said whom it casts out."""
    deaths = match.game.deaths
    for seat in (death.seat for death in deaths if death.cause is Cause.HUNTER):
        await tell_deaths(table, match, [seat], "Shot", line("end.shot", seat=match.pods[seat]))
    await table.say(line("end.by-buttons"))


async def _turn_over(table: Table, match: Match, seats: Iterable[Seat]) -> None:
    lamps = table.outputs.lamps
    for seat in seats:
        card, role = match.game.card_at(seat), match.game.acting_role(seat)
        table.light({**lamps, match.pods[seat]: Pattern.POINTED_OUT})
        table.draw(Spread(id="end.card", cards=(naming.shown(table, match, seat, card),)))
        table.status = replace(table.status, turned_over=(*table.status.turned_over, seat))
        await table.say(line("end.card", seat=match.pods[seat], card=card))
        if role is not card:
            has_changed = Became(card, role) in match.game.effects
            await table.say(line("end.copied", card=role) if has_changed else line("end.no-copy"))
    table.light(lamps)


async def _name_the_winners(table: Table, match: Match) -> None:
    table.begin(Activity.VERDICT)
    verdict = match.game.verdict()
    table.light(dict.fromkeys(match.pods_of(verdict.winners), Pattern.WINNER))
    if not verdict.teams:
        table.draw(Notice(id="end.nobody-wins", title="Nobody wins", picture=Icon.GRAVE))
        await table.say(line("end.nobody-wins"))
    for team in verdict.teams:
        title, picture = _VICTORIES[team]
        names = naming.labels(table, match, match.game.winners_of(team))
        table.draw(Roster(id=f"end.{team}", title=title, picture=picture, names=names))
        table.sound("win")
        await table.say(line(f"end.{team}"))
        await table.wait(pacing.GLANCE)


async def _tell_the_rest(table: Table, match: Match, seats: list[Seat]) -> None:
    is_cardboard_stale = match.variant is Variant.ONE_NIGHT and not match.with_cards
    if is_cardboard_stale or not table.has_screen:
        await _turn_over(table, match, seats)
    elif seats:
        table.announce(line("end.roles"))
        cards = [naming.shown(table, match, seat, match.game.card_at(seat)) for seat in seats]
        for first in range(0, len(cards), _CARDS_TO_A_FRAME):
            table.draw(Spread(id="end.roles", cards=tuple(cards[first:][:_CARDS_TO_A_FRAME])))
            await table.wait(pacing.GLANCE)
    await retell(table, match)
