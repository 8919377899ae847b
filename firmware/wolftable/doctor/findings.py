"""What the doctor finds. Each finding names the part, the wires to look at and the cure."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from wolftable.hardware.events import SHARED_READER, TABLE_BUTTON, Fault, Light, Trouble
from wolftable.hardware.faults import CATALOGUE, SPECIAL_CASES, Case
from wolftable_wiring.build import LAMP_BOARDS, LAMP_ENABLE, Build

_BLANKING = {
    Light.LAMPS: (
        LAMP_ENABLE,
        "the boards' OE",
        "`wolftable wiring` shows how, if the settings leave lamp_enable a pin.",
    ),
    Light.SCREEN: ("oled_reset", "RES, if it has one", "A 4-pin module has none, and may stay."),
}
"""The signal that darkens each part, its name for a builder, and how to come by it."""


@dataclass(frozen=True)
class Finding:
    """A fault that was found, in the catalogue's words, with its blanks filled in."""

    fault: Fault
    part: str
    problem: str
    cure: str
    detail: str = ""
    pods: tuple[int, ...] = ()
    wires: tuple[str, ...] = ()
    """The suspects on the Pi's header, as keys of `Build.pins`."""
    is_note: bool = False
    """Whether it is only an oddity, which needs no mending."""

    @property
    def text(self) -> str:
        return f"{self.problem} {self.cure}".strip()

    def __str__(self) -> str:
        return f"{self.part}: {self.text} {self.detail}".strip()


def found(
    fault: Fault,
    part: str = "",
    pods: Iterable[int] = (),
    wires: tuple[str, ...] = (),
    case: Case | None = None,
    **blanks: object,
) -> Finding:
    """A finding from the catalogue, which names the part and the wires where they never vary."""
    advice = SPECIAL_CASES.get((fault, case), CATALOGUE[fault])
    texts = advice.problem, advice.cure, advice.detail
    problem, cure, detail = (text.format(**blanks) for text in texts)
    part, wires = advice.part or part, advice.wires or wires
    return Finding(fault, part, problem, cure, detail, real_pods(pods), wires, advice.is_note)


def explain(trouble: Trouble, build: Build) -> Finding:
    """The finding for a trouble that a driver has sensed."""
    fault, pods = trouble.fault, trouble.pods
    if wire := trouble.wire:
        part = f"{wire.mux.title()} mux S{wire.bit}"
        return found(fault, part, wires=(wire.mux.signals[wire.bit],))
    if light := trouble.light:
        signal, name, how = _BLANKING[light]
        return found(
            fault, light.title(), (), (signal,) * (signal in build.pins), wire=name, how=how
        )
    if fault is Fault.LAMP_BOARD_MISSING:
        if len(boards := trouble.boards) in (0, len(LAMP_BOARDS)):
            return found(fault, case="all boards")
        addresses = " or ".join(hex(LAMP_BOARDS[colour]) for colour in boards)
        return found(fault, f"{', '.join(boards).capitalize()} board", addresses=addresses)
    if fault in (Fault.BUTTON_STUCK, Fault.BUTTON_NOISE):
        wires = button_wires(pods, build)
        if build.kind == "full" and len(pods) >= max(2, build.pods):
            wires += ("button_signal",)
        return found(fault, name_buttons(pods, build), pods, wires)
    case: Case | None = "shared reader" if pods == (SHARED_READER,) else None
    version = f"{trouble.version or 0:#04x}"
    return found(fault, name_readers(pods, build), pods, case=case, version=version, hz=trouble.hz)


def name_pods(pods: Iterable[int], build: Build) -> str:
    """Names pods, as in `Pod 3` or `Pods 2, 9-16`. The starter build has seats."""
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
    """The numbers in order, without that of the table button or the shared reader."""
    return tuple(sorted(filter(None, numbers)))


def button_wires(buttons: Iterable[int], build: Build) -> tuple[str, ...]:
    """The buttons' wires that run straight to the header."""
    wires = ("table_button" if each == TABLE_BUTTON else f"button_{each}" for each in buttons)
    return tuple(wire for wire in wires if wire in build.pins)
