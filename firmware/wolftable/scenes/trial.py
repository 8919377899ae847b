"""The classic day: an open floor, an accusation, a second, a defence and a show of hands."""

from collections.abc import Sequence
from typing import NoReturn

from wolftable.core.clock import SECOND
from wolftable.core.script import race
from wolftable.output.lamps.patterns import Pattern
from wolftable.output.screen.frames import Countdown, Icon, Notice, Roster
from wolftable.output.voice.lines import line
from wolftable.scenes import naming, pacing
from wolftable.scenes.asking import (
    Question,
    ask_pod,
    count_three,
    let_go,
    pod_lamps,
    run_clock,
    says_yes,
)
from wolftable.scenes.daylight import keep_saving, light_the_present, talking
from wolftable.scenes.phones import wait_for_phones
from wolftable.scenes.troubles import tell_troubles
from wolftable.storage.journal import Match
from wolftable.storage.journal.entries import Lapsed
from wolftable.table import Activity, Assent, Phase, Pick, Table
from wolftable.table.prompt import NOBODY
from wolftable_engine.asks import Talk
from wolftable_engine.moves import Move, Verb
from wolftable_engine.places import Seat


async def next_step(table: Table, match: Match, talk: Talk) -> None:
    """Takes the day one move further, from wherever it stands."""
    table.outputs.phase = Phase.DAY
    if leavers := sorted(match.gone.intersection(match.game.living)):
        light_the_present(table, match)
        match.play(Move(leavers[0], Verb.LEAVES))
    elif talk.accused and talk.seconder:
        await _defence(table, match, talk.accused)
        await race(wait_for_phones(table, match), table.wait(pacing.ON_A_PHONE))
        if match.gone.isdisjoint(match.game.living):
            await _show_of_hands(table, match, talk.accused)
    elif talk.accused and talk.accuser and not match.lapsed:
        await _second(table, match, talk.accuser, talk.accused)
    else:
        await _open_floor(table, match)


async def _open_floor(table: Table, match: Match) -> None:
    table.begin(Activity.OPEN_FLOOR)
    light_the_present(table, match)
    with talking(table, match) as began:
        taken = await race(
            table.hold(match.pods_of(match.present)),
            _accusation_by_phone(table, match),
            _show_day(table, match, began),
            keep_saving(table, match, began),
            tell_troubles(table),
        )
    if isinstance(taken, Move):
        match.play(taken)
    elif isinstance(taken, int):
        await _accusation(table, match, match.seat_on(taken))


async def _accusation_by_phone(table: Table, match: Match) -> Move:
    while not isinstance(event := await table.event(), Pick):
        pass
    return Move(match.seat_on(event.button), Verb.ACCUSES, (match.seat_on(int(event.key)),))


async def _show_day(table: Table, match: Match, began: int) -> NoReturn:
    title, hint = f"Day {match.game.round}", "Hold to accuse"
    until = began + match.day_seconds * SECOND
    if table.now < until:
        await run_clock(table, Countdown(id="trial.open", title=title, text=hint, seconds=0), until)
        table.announce(line("trial.time-up"))
    table.draw(Notice(id="trial.open", title=title, text=hint, picture=Icon.SUN))
    await table.idle()


async def _accusation(table: Table, match: Match, accuser: Seat) -> None:
    pod = match.pods[accuser]
    suspects = naming.items(table, match, (seat for seat in match.present if seat != accuser))
    items = [NOBODY, *suspects]
    table.begin(Activity.ACCUSING, accuser)
    table.light({pod: Pattern.JOINED})
    question = Question("trial.floor", "Accuse whom?", items, lamps=pod_lamps(items))
    patience = pacing.TIMES[match.setup.pace].floor
    item = await ask_pod(table, question, pod, line("trial.floor", seat=pod), patience)
    if item and item != NOBODY:
        match.play(Move(accuser, Verb.ACCUSES, (suspects[item],)))


def _put_in_the_dock(table: Table, match: Match, accused: Seat) -> None:
    table.outputs.phase = Phase.VOTE
    light_the_present(table, match, {match.pods[accused]: Pattern.ACCUSED})


async def _second(table: Table, match: Match, accuser: Seat, accused: Seat) -> None:
    _put_in_the_dock(table, match, accused)
    table.begin(Activity.CHARGE, accused)
    name = naming.label(table, match, accused)
    table.draw(Notice(id="trial.accuses", title=name, text="Accused", picture=Icon.GAVEL))
    charge = line("trial.accuses", seat=match.pods[accuser], other=match.pods[accused])
    await table.cut_in(charge)
    table.begin(Activity.SECONDING, accused)
    until = table.announce(line("trial.who-seconds")) + pacing.TIMES[match.setup.pace].second
    others = match.pods_of(seat for seat in match.present if seat not in (accuser, accused))
    clock = Countdown(
        id="trial.who-seconds", title="Who seconds?", text=f"Against {name}", seconds=0
    )
    pod = await race(table.hold(others), run_clock(table, clock, until))
    if pod := pod or await _stuck_seconder(table, match, others):
        match.play(Move(match.seat_on(pod), Verb.SECONDS))
    else:
        match.write(Lapsed())
        table.announce(line("trial.lapsed"))


async def _stuck_seconder(table: Table, match: Match, pods: Sequence[int]) -> int | None:
    for pod in filter(table.is_stuck, pods):
        if await says_yes(table, match, "trial.your-second", match.seat_on(pod)):
            return pod
    return None


async def _defence(table: Table, match: Match, accused: Seat) -> None:
    _put_in_the_dock(table, match, accused)
    table.begin(Activity.DEFENCE, accused)
    pod = match.pods[accused]
    until = table.announce(line("trial.defend", seat=pod)) + pacing.TIMES[match.setup.pace].defence
    title = f"{naming.label(table, match, accused)} defends"
    clock = Countdown(id="trial.defend", title=title, text="Hold when done", seconds=0)
    await race(table.hold([pod]), run_clock(table, clock, until))


async def _show_of_hands(table: Table, match: Match, accused: Seat) -> None:
    table.begin(Activity.HANDS, accused)
    name, living = naming.label(table, match, accused), match.present
    table.draw(Notice(id="trial.hands", title=name, text="A werewolf? Press", picture=Icon.GAVEL))
    raised: set[Seat] = set()
    await race(_take_hands(table, match, accused, raised), _count(table, match.pods[accused]))
    table.begin(Activity.NEWS)
    await _mend_stuck_hands(table, match, raised)
    hands = tuple(sorted(raised))
    match.play(Move(None, Verb.HANDS, hands))
    title, names = f"{len(hands)} of {len(living)}", naming.labels(table, match, hands)
    table.draw(Roster(id="trial.count", title=title, picture=Icon.GAVEL, names=names))
    await table.wait(pacing.GROANS)
    if not match.unmourned:
        table.announce(line("trial.spared"))


async def _mend_stuck_hands(table: Table, match: Match, raised: set[Seat]) -> None:
    """A hand that is kept up looks like a jam, until people are told to let go."""
    pods = match.pods_of(match.present)
    if kept_up := table.buttons.down.keys() & match.pods_of(raised):
        table.draw(Notice(id="trial.let-go", title="Let go", picture=Icon.BUTTON))
        if not await let_go(table, kept_up, pacing.COUNT):
            table.announce(line("trial.let-go"))
            await let_go(table, kept_up, pacing.LETTING_GO)
    for seat in map(match.seat_on, [*filter(table.is_stuck, pods)]):
        raised.discard(seat)
        if await says_yes(table, match, "trial.your-hand", seat):
            raised.add(seat)


async def _count(table: Table, pod: int) -> None:
    await table.cut_in(line("trial.hands", seat=pod))
    await table.say(line("trial.keep-down"))
    await count_three(table)
    await table.wait(pacing.AFTER_THE_COUNT)


async def _take_hands(table: Table, match: Match, accused: Seat, raised: set[Seat]) -> NoReturn:
    """Any firm press is a hand, however long it lasts, and no second one takes it down."""
    with table.prompt(match.pods_of(match.present), swells=False, deaf=0) as prompt:
        # The accused may be holding to end a defence that the clock has just ended.
        settled = table.now + pacing.COUNT
        while True:
            lamps = dict.fromkeys(match.pods_of(raised), Pattern.VOTED)
            table.light({match.pods[accused]: Pattern.ACCUSED} | lamps)
            pod = prompt.firmly_pressed(event) if (event := await table.event()) else None
            if pod and (pod != match.pods[accused] or table.now >= settled):
                raised.add(match.seat_on(pod))
            elif isinstance(event, Assent):  # On a phone, a hand can be seen, and so taken down.
                (raised.add if event.is_given else raised.discard)(match.seat_on(event.button))
