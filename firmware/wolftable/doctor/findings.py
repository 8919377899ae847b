"""What the doctor finds. Each finding names the part, the wires to look at and the cure."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from wolftable.hardware.events import SHARED_READER, TABLE_BUTTON
from wolftable_wiring.build import Build


@dataclass(frozen=True)
class Finding:
    fault: str
    part: str
    problem: str
    cure: str
    """With the problem, it fits the table's screen."""
    detail: str = ""
    """The rest, for a terminal."""
    pods: tuple[int, ...] = ()
    wires: tuple[str, ...] = ()
    """The suspects on the Pi's header, as keys of `Build.pins`."""
    is_note: bool = False
    """An oddity that the table rides out."""

    @property
    def text(self) -> str:
        return f"{self.problem} {self.cure}".strip()

    def __str__(self) -> str:
        return f"{self.part}: {self.text} {self.detail}".strip()


def name_pods(pods: Iterable[int], build: Build) -> str:
    """As in `Pod 3`, or `Pods 2, 9-16`. The starter build has seats."""
    pods = sorted(pods)
    runs = [
        [pod for _, pod in run]
        for _, run in groupby(enumerate(pods), key=lambda placed: placed[1] - placed[0])
    ]
    spans = (f"{run[0]}-{run[-1]}" if len(run) > 2 else ", ".join(map(str, run)) for run in runs)
    noun = "Pod" if build.kind == "full" else "Seat"
    return f"{noun}{'s' * (len(pods) > 1)} {', '.join(spans)}"


def name_readers(readers: tuple[int, ...], build: Build) -> str:
    return "Reader" if readers == (SHARED_READER,) else name_pods(readers, build)


def name_buttons(buttons: tuple[int, ...], build: Build) -> str:
    if not (pods := real_pods(buttons)):
        return "Table button"
    return name_pods(pods, build) + " and table" * (TABLE_BUTTON in buttons)


def real_pods(numbers: Iterable[int]) -> tuple[int, ...]:
    """Without the table button and the shared reader, which belong to no pod."""
    return tuple(sorted(filter(None, numbers)))


def button_wires(buttons: Iterable[int], build: Build) -> tuple[str, ...]:
    """Those that run straight to the header."""
    wires = ("table_button" if each == TABLE_BUTTON else f"button_{each}" for each in buttons)
    return tuple(wire for wire in wires if wire in build.pins)
