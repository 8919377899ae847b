"""The ways in which scenes ask and wait with everyone's eyes open."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from wolftable.core.clock import NEVER, SECOND, whole_seconds
from wolftable.hardware.events import TABLE_BUTTON
from wolftable.output.lamps.patterns import Pattern
from wolftable.output.screen.frames import Countdown, Notice, Picker, Stop
from wolftable.output.voice.lines import line
from wolftable.scenes import pacing
from wolftable.table import Table, Tap
from wolftable.table.prompt import Pointer

BACK = Stop("back", "Back")


@dataclass(frozen=True)
class Question:
    id: str
    title: str
    stops: Sequence[Stop]
    start: int = 0
    notes: Mapping[str, str] = field(default_factory=dict)
    """The small print under a stop, by its key."""
    lamps: Mapping[str, int] = field(default_factory=dict)
    """The pod that a stop lights, by its key."""


def pod_lamps(stops: Collection[Stop]) -> dict[str, int]:
    return {stop.key: int(stop.key) for stop in stops if stop.key.isdigit()}


async def pick(
    table: Table, question: Question, buttons: Collection[int], patience: int = NEVER
) -> Stop | None:
    """The stop that is taken, or None if nobody touches the pointer for so long."""
    pointer = Pointer(question.stops, question.start)
    lamps, asked = table.show.lamps, table.now
    try:
        with table.prompt(buttons) as prompt:
            while True:
                pod = question.lamps.get(pointer.stop.key)
                table.light({**lamps, pod: Pattern.POINTER} if pod else lamps)
                table.draw(_picker(question, pointer))
                event = await table.event((pointer.moved or asked) + patience)
                if event is None:
                    return None
                if stop := pointer.follow(event, prompt, table.now):
                    return stop
    finally:
        table.light(lamps)


async def ask_anyone(table: Table, question: Question) -> Stop:
    """Any seat's button may answer, and the question waits for ever."""
    stop = await pick(table, question, table.parts.pods)
    assert stop is not None
    return stop


async def is_sure(table: Table, id: str, stop: Stop) -> bool:
    """For what cannot be undone."""
    return await ask_anyone(table, Question(id, "Are you sure?", [BACK, stop])) == stop


def _picker(question: Question, pointer: Pointer) -> Picker:
    return Picker(
        id=question.id,
        title=question.title,
        text=question.notes.get(pointer.stop.key, "Tap: next. Hold: take"),
        choice=pointer.stop,
        position=pointer.position,
        count=len(pointer.stops),
    )


async def run_clock(table: Table, frame: Countdown, until: int) -> None:
    """Shows the seconds that are left, until none are."""
    while table.now < until:
        seconds = whole_seconds(until - table.now)
        table.draw(replace(frame, seconds=seconds))
        await table.wait_until(until - (seconds - 1) * SECOND)


async def count_three(table: Table) -> None:
    moment = table.now
    for digit, word in (("3", "three"), ("2", "two"), ("1", "one")):
        table.draw(Notice(id="count", title=digit))
        table.announce(line(f"vote.{word}"), moment)
        moment += pacing.COUNT
        await table.wait_until(moment)


async def table_tap(table: Table) -> None:
    while True:
        event = await table.event()
        if isinstance(event, Tap) and event.button == TABLE_BUTTON:
            return
