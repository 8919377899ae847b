"""Taking the votes down: the light visits the suspects, and then every seat if anyone is left."""

from itertools import pairwise
from typing import NoReturn

from wolftable.core.clock import MILLISECOND, NEVER
from wolftable.core.script import race
from wolftable.output.lamps.patterns import Pattern
from wolftable.output.screen.frames import Icon, Notice, RollCall
from wolftable.output.voice.lines import Line, line
from wolftable.scenes import naming, pacing
from wolftable.storage.journal import Match
from wolftable.storage.journal.entries import Asked, Hurried, Suspected, Voted, Wavered
from wolftable.table import Activity, Event, FirmPress, Table, Tap
from wolftable.table.prompt import Prompt
from wolftable_engine.places import Seat

_QUICK_LAP = 0
_TAIL = 100 * MILLISECOND
"""A line's last word has been said this long before its end."""
_POINTED_AT = Notice(id="vote.suspects", title="Pointed at?", text="Tap", picture=Icon.POINT)


async def find_suspects(table: Table, match: Match) -> None:
    """Whoever is pointed at presses. It starts as "Point!" is being said."""
    suspects: set[Seat] = set()
    await race(_take_suspects(table, match, suspects), _ask_for_suspects(table, match, suspects))
    clockwise = [seat for seat in match.clockwise if seat in suspects]
    first = Asked(_QUICK_LAP, clockwise[0]) if clockwise else Asked(1, match.clockwise[0])
    match.write(*map(Suspected, clockwise), first)


async def _take_suspects(table: Table, match: Match, suspects: set[Seat]) -> NoReturn:
    with table.prompt(match.pods_of(match.present), swells=False, deaf=0) as prompt:
        while True:
            table.light(dict.fromkeys(match.pods_of(suspects), Pattern.ACCUSED))
            if (event := await table.event()) and (pod := prompt.firmly_pressed(event)):
                table.buttons.spend(pod)
                suspects.add(match.seat_on(pod))


async def _ask_for_suspects(table: Table, match: Match, suspects: set[Seat]) -> None:
    await table.wait_until(table.quiet_from)
    table.begin(Activity.SUSPECTS)
    table.draw(_POINTED_AT)
    asked, times = table.announce(line("vote.suspects")), pacing.TIMES[match.setup.pace]
    await table.wait_until(asked + times.suspects)
    # A suspect points at somebody too, so there are always at least two.
    while len(suspects) < 2 and await table.event(asked + pacing.STRAGGLERS):
        pass


async def roll_call(table: Table, match: Match) -> None:
    """Goes on from the seat that the journal has reached, until everybody has voted."""
    poll = match.poll
    while poll.asked and (left_over := _left_over(match)):
        if left_over != [poll.asked.seat]:
            await _ask(table, match, poll.asked)
        station = _next_station(match, poll.asked.lap)
        # Those who cannot press are asked afterwards.
        if station is None or all(map(table.is_stuck, match.pods_of(_left_over(match)))):
            return
        is_new_lap = station.lap > poll.asked.lap
        match.write(station)
        if is_new_lap:
            table.light(dict.fromkeys(match.pods_of(_left_over(match)), Pattern.ATTENTION))
            await table.say(_worded(match, line("vote.left-over")))


def _next_station(match: Match, lap: int) -> Asked | None:
    """Two laps: the suspects and then everybody, or everybody twice if there are no suspects."""
    poll = match.poll
    everybody = [*dict.fromkeys([*_likely_targets(match), *match.clockwise])]
    for seat in poll.suspects if lap == _QUICK_LAP else everybody:
        if seat not in poll.visited:
            return Asked(lap, seat)
    is_last_lap = lap > (_QUICK_LAP if poll.suspects else 1)
    return None if is_last_lap else Asked(lap + 1, everybody[0])


def _likely_targets(match: Match) -> list[Seat]:
    """Where those who are left over probably point. This only decides the order of asking."""
    poll = match.poll
    if not poll.suspects:
        return []
    # A tap between two questions was for the earlier. A suspect who pressed late cast a vote by it.
    in_vain = [poll.second_thoughts.get(seat, [None])[0] for seat in _left_over(match)]
    missed = [earlier for earlier, then in pairwise(poll.suspects) if then in in_vain]
    muddled = [*poll.disputes, *(seat for seat in poll.second_thoughts if seat in poll.votes)]
    return [*missed, *(seat for seat in muddled if seat not in poll.suspects), *poll.suspects]


def _worded(match: Match, words: Line) -> Line:
    """People who have named their suspects know how the vote goes, and need few words."""
    return words.worded("quick") if match.poll.suspects else words


def _left_over(match: Match) -> list[Seat]:
    poll = match.poll
    return [seat for seat in match.present if seat not in (*poll.votes, *poll.disputes)]


async def _ask(table: Table, match: Match, station: Asked) -> None:
    target = station.seat
    await table.wait_until(table.quiet_from)
    table.begin(Activity.ROLL_CALL, target)
    asked = table.announce(_worded(match, line("vote.ask", seat=match.pods[target])))
    until = NEVER
    with table.prompt(match.pods_of(match.present), swells=False) as prompt:
        _show(table, match, target)
        while event := await table.event(min(until, asked + _patience(match))):
            if _count(table, match, station, prompt, event):
                _show(table, match, target)
                if not _left_over(match):
                    until = min(until, max(asked, table.now + pacing.LAST_VOTE))


def _patience(match: Match) -> int:
    """The last suspect can wait for slow voters, since it ends as soon as everybody has voted."""
    poll, times = match.poll, pacing.TIMES[match.setup.pace]
    if not poll.suspects:
        return times.vote
    is_last = poll.asked == Asked(_QUICK_LAP, poll.suspects[-1])
    return pacing.STRAGGLERS if is_last else times.quick_vote


def _count(table: Table, match: Match, station: Asked, prompt: Prompt, event: Event) -> bool:
    """Whether the event was a vote. Only a seat's first counts, so no tap can move one."""
    if not isinstance(event, FirmPress | Tap) or event.button not in prompt.buttons:
        return False
    seat, target, poll = match.seat_on(event.button), station.seat, match.poll
    is_in_time = prompt.counts(event.button, event.began)
    if isinstance(event, Tap):
        if is_in_time and seat in poll.votes and target not in (seat, poll.votes[seat]):
            match.write(Wavered(seat, target))
    elif not is_in_time and poll.suspects and station == Asked(_QUICK_LAP, poll.suspects[0]):
        table.buttons.spend(event.button)
        match.write(Suspected(seat))  # Too soon for this question, it answers the one before.
    elif seat not in poll.votes and seat != target:
        table.buttons.spend(event.button)
        is_hurried = is_in_time and bool(poll.suspects) and event.began < table.quiet_from - _TAIL
        match.write((Voted if is_in_time else Wavered)(seat, target), *[Hurried(seat)] * is_hurried)
        return is_in_time
    return False


def _show(table: Table, match: Match, target: Seat) -> None:
    voted = dict.fromkeys(match.pods_of(match.poll.votes), Pattern.VOTED)
    table.light(voted | {match.pods[target]: Pattern.POINTER})
    table.draw(
        RollCall(
            id="vote.ask",
            title=naming.label(table, match, target),
            text="Pointing here? Tap",
            voted=len(match.poll.votes),
            voters=len(match.present),
            pointing=tuple(sorted(match.pods_of(match.poll.against(target)))),
        )
    )
