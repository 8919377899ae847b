"""The vote of One Night. Everyone points at once, and then the light goes round to take it down."""

from wolftable.core.script import race
from wolftable.hardware.events import Fault, Reading, Trouble
from wolftable.output.lamps.patterns import Pattern
from wolftable.output.screen.frames import Icon, Notice, PointerItem, RollCall, Score, Tally
from wolftable.output.titles import role_title
from wolftable.output.voice.lines import line
from wolftable.scenes import naming, pacing
from wolftable.scenes.asking import Question, ask_anyone, count_three
from wolftable.scenes.following import settle
from wolftable.scenes.troubles import tell
from wolftable.storage.journal import Match
from wolftable.storage.journal.entries import Asked, Counted, Doubted, Recalled, Slipped, Voted
from wolftable.table import Activity, Phase, Table
from wolftable_engine.moves import Move, Verb
from wolftable_engine.places import Place, Seat

_LAPS = 2
_POINT = Notice(id="vote.point", title="Point!", text="Keep pointing", picture=Icon.POINT)


async def vote(table: Table, match: Match) -> None:
    table.outputs.phase = Phase.VOTE
    if match.asked is None:
        await _point(table)
    while True:
        if not match.is_counted:
            await _go_round(table, match)
        if not await _is_disputed(table, match):
            break
        match.write(Recalled())
        table.begin(Activity.POINTING)
        table.draw(_POINT)
        await table.say(line("vote.again"))
    await _clear_up_doubt(table, match)
    match.play(*(_ballot_of(seat, match.votes.get(seat)) for seat in match.seats))


def _ballot_of(seat: Seat, target: Seat | None) -> Move:
    return Move(seat, Verb.VOTES, (target,)) if target else Move(seat, Verb.PASSES)


async def _point(table: Table) -> None:
    table.begin(Activity.COUNTDOWN)
    table.draw(Notice(id="vote.ready", title="Vote", text="Get ready", picture=Icon.POINT))
    await table.say(line("vote.ready"))
    await count_three(table)
    table.begin(Activity.POINTING)
    table.draw(_POINT)
    await table.say(line("vote.point"))
    await table.wait(pacing.COUNT)


async def _go_round(table: Table, match: Match) -> None:
    clockwise = match.clockwise
    stations = [Asked(lap, seat) for lap in range(1, _LAPS + 1) for seat in clockwise]
    start = stations.index(match.asked) if match.asked else 0
    for station in stations[start:]:
        match.write(station)
        if station == Asked(_LAPS, clockwise[0]):
            await _name_stuck_buttons(table, match)
            await table.say(line("vote.left-over"))
        await _ask(table, match, station.seat)
        if match.votes.keys() >= set(match.present):
            break
    if match.with_cards:
        settle(table, match)
    match.write(Counted())


async def _name_stuck_buttons(table: Table, match: Match) -> None:
    """A voter who cannot press is not passed over in silence. The menu can move them."""
    left_over = match.pods_of(seat for seat in match.present if seat not in match.votes)
    for pod in filter(table.is_stuck, left_over):
        await tell(table, Trouble(Fault.BUTTON_STUCK, (pod,)))
        await table.wait(pacing.OFFER)


async def _ask(table: Table, match: Match, target: Seat) -> None:
    voters = [seat for seat in match.present if seat not in (target, *match.settled_voters)]
    # Only a second tap at this very asking takes a vote back, not one repeated after a pause.
    tapped: set[Seat] = set()
    await table.wait_until(table.quiet_from)
    table.begin(Activity.ROLL_CALL, target)
    asked = table.announce(line("vote.ask", seat=match.pods[target]))
    until = asked + pacing.TIMES[match.setup.pace].vote
    with table.prompt(match.pods_of(voters), swells=False) as prompt:
        _show_ballot(table, match, target)
        while event := await table.event(until):
            if pod := prompt.pressed(event):
                tapped ^= {voter := match.seat_on(pod)}
                match.write(Voted(voter, target if voter in tapped else None))
                _show_ballot(table, match, target)
    table.light(dict.fromkeys(match.pods_of(match.votes), Pattern.VOTED))
    await table.wait(pacing.DEAD_SECOND)


def _show_ballot(table: Table, match: Match, target: Seat) -> None:
    voted = dict.fromkeys(match.pods_of(match.votes), Pattern.VOTED)
    table.light(voted | {match.pods[target]: Pattern.POINTER})
    table.draw(
        RollCall(
            id="vote.ask",
            title=naming.label(table, match, target),
            text="Pointing here? Tap",
            voted=len(match.votes),
            voters=len(match.present),
            pointing=_against(match, target),
        )
    )


def _against(match: Match, target: Seat) -> tuple[int, ...]:
    return tuple(sorted(match.pods[seat] for seat, its in match.votes.items() if its == target))


async def _is_disputed(table: Table, match: Match) -> bool:
    scores = sorted(
        (
            Score(match.pods[seat], naming.label(table, match, seat), _against(match, seat))
            for seat in set(match.votes.values())
        ),
        key=lambda score: (-len(score.voters), score.pod),
    )
    table.begin(Activity.TALLY)
    table.draw(Tally(id="vote.tally", title="Votes", text="Hold to redo", scores=tuple(scores)))
    until = table.announce(line("vote.tally")) + pacing.TIMES[match.setup.pace].recall
    disputed = table.hold(match.pods_of(match.present), until)
    return await race(disputed, _light_scores(table, scores, until)) is not None


async def _light_scores(table: Table, scores: list[Score], until: int) -> None:
    """Each seat that got votes in turn, with those who cast them."""
    start = table.now
    for shown, score in enumerate(scores, start=1):
        table.light(dict.fromkeys(score.voters, Pattern.VOTED) | {score.pod: Pattern.ACCUSED})
        await table.wait_until(start + (until - start) * shown // len(scores))
    await table.wait_until(until)


async def _clear_up_doubt(table: Table, match: Match) -> None:
    """The table never guesses a card. Seats whose cards it could not follow show them."""
    while len(match.doubt) > 1 and isinstance(seat := match.doubt[0], int):
        table.begin(Activity.SHOWING_CARD, seat)
        table.watch(table.health.readers)
        table.light({match.pods[seat]: Pattern.ATTENTION})
        table.announce(line("end.tap-card", seat=match.pods[seat]))
        place, source = await race(_tapped(table, match, seat), _declared(table, match, seat))
        slips = [] if source == place else [Slipped(place, source)]
        match.write(*slips, Doubted(tuple(other for other in match.doubt if other != place)))


async def _tapped(table: Table, match: Match, seat: Seat) -> tuple[Place, Place]:
    """A place, and where the card that it holds was believed to be."""
    believed = {match.uids[place]: place for place in match.doubt}
    await table.wait(pacing.FIRST_READINGS)
    while True:
        event = await table.event()
        if isinstance(event, Reading) and event.uid and event.uid in believed:
            place = match.place_on(event.pod)
            return place if place and place in match.doubt else seat, believed[event.uid]


async def _declared(table: Table, match: Match, seat: Seat) -> tuple[Place, Place]:
    """The way out when no reader is left to tap on."""
    holders = {match.game.card_at(place): place for place in reversed(match.doubt)}
    items = {PointerItem(role, role_title(role)): holders[role] for role in sorted(holders)}
    notes = {item.key: "Or choose it here" for item in items}
    title = f"{naming.label(table, match, seat)}: tap your card"
    return seat, items[
        await ask_anyone(table, Question("end.tap-card", title, [*items], notes=notes))
    ]
