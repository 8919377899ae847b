"""Votes that are picked in secret on phones, and shown together on "Point!"."""

from typing import NoReturn

from wolftable.output.screen.frames import Icon, Notice
from wolftable.output.voice.lines import line
from wolftable.scenes import naming, pacing
from wolftable.scenes.phones import on_phones, wait_for
from wolftable.storage.journal import Match
from wolftable.storage.journal.entries import Chose, Voted
from wolftable.table import Activity, Pick, Table
from wolftable_engine.places import Seat

_BEFORE_THE_WORD = (Activity.BALLOT, Activity.COUNTDOWN)


async def take_ballots(table: Table, match: Match) -> NoReturn:
    """Runs beside the vote. Until "Point!", a later pick takes the place of an earlier one."""
    while True:
        event = await table.event()
        if isinstance(event, Pick) and isinstance(seat := match.place_on(event.button), int):
            targets = {naming.item(table, match, at).key: at for at in match.seats}
            kind = Chose if table.status.activity in _BEFORE_THE_WORD else Voted
            match.write(kind(seat, targets[event.key]))


async def wait_for_ballots(table: Table, match: Match) -> None:
    def undecided() -> list[Seat]:
        return [seat for seat in on_phones(table, match) if seat not in match.poll.chosen]

    if undecided():
        table.begin(Activity.BALLOT)
        table.draw(Notice(id="phone.choose", title="Vote", text="On phones", picture=Icon.POINT))
        await table.wait_until(table.quiet_from)
        table.announce(line("phone.choose"))
        await wait_for(table, match, undecided, "phone.undecided", pacing.ON_A_PHONE)


def show_ballots(match: Match) -> None:
    chosen, cast = match.poll.chosen, match.poll.votes
    voters = [seat for seat in match.present if seat in chosen and seat not in cast]
    if voters:
        match.write(*(Voted(seat, chosen[seat]) for seat in voters))
