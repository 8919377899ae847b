"""What scenes ask the table to show, say and do. The loop carries it to the drivers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from wolftable.hardware.events import Watch
from wolftable.output.lamps.patterns import Pattern
from wolftable.output.screen.frames import Blank, Frame, PointerItem
from wolftable.output.voice.lines import Speech


class Phase(StrEnum):
    LOBBY = "lobby"
    NIGHT = "night"
    DAY = "day"
    VOTE = "vote"
    END = "end"


@dataclass(frozen=True)
class Say:
    speech: Speech
    at: int
    """The planned start, which bus work may have delayed by a moment."""


@dataclass(frozen=True)
class Sound:
    name: str
    at: int


@dataclass(frozen=True)
class Hush:
    pass


@dataclass(frozen=True)
class RunSelfTest:
    """Has the drivers test themselves. They answer with a `Checkup`."""

    thorough: bool = False


Command = Say | Sound | Hush | RunSelfTest


@dataclass
class Outputs:
    phase: Phase = Phase.LOBBY
    frame: Frame = field(default_factory=Blank)
    notice: Frame | None = None
    """Covers the scene's frame while a trouble is told."""
    menu: Sequence[PointerItem] = ()
    """All the items of a question that anybody may answer."""
    lamps: Mapping[int, Pattern] = field(default_factory=dict)
    ambience: bool = False
    watch: Watch = field(default_factory=Watch)
    commands: list[Command] = field(default_factory=list)
