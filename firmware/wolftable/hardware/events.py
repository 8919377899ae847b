"""What the drivers tell the table, as plain values."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto

from wolftable_wiring.build import BUTTON_ADDRESS, READER_ADDRESS, Build

TABLE_BUTTON = 0
"""The table button's number. Every other button has the number of its pod."""

SHARED_READER = 0
"""The starter build's one reader. Every other reader has the number of its pod."""


def readers_of(build: Build) -> Sequence[int]:
    return build.pod_numbers if build.kind == "full" else (SHARED_READER,)


@dataclass(frozen=True, slots=True)
class Edge:
    """A button went down or came up, with the chatter taken out."""

    button: int
    down: bool
    at: int


class ReaderState(Enum):
    CARD = auto()
    EMPTY = auto()
    """No card, for longer than a jog or a lost frame would explain."""
    GONE = auto()
    """An expected card is still missing after a reset, so its reader is not at fault."""
    UNREADABLE = auto()
    """Something lies there that gives no one steady UID, such as two cards."""
    DEAD = auto()


@dataclass(frozen=True, slots=True)
class Reading:
    """What a reader sees. It is sent when that changes, and when watching starts."""

    pod: int
    state: ReaderState
    at: int
    uid: str | None = None
    """The whole UID in lower-case hex, with `ReaderState.CARD`."""
    revived: bool = False
    """Whether the card came back because its reader was reset or recovered, and was not lifted."""
    faint: bool = False
    """Whether a card that seemed lifted has been glimpsed since, as a weak antenna would."""
    late_by: int = 0
    """How long it took to be sure, from the first visit that found the change."""

    @property
    def began(self) -> int:
        return self.at - self.late_by


@dataclass(frozen=True, slots=True)
class Watch:
    """Which readers matter now. The others keep their fields off."""

    pods: frozenset[int] = frozenset()
    patience: int | None = None
    """How long a card may be missing before its reader is reset. None if cards may move."""
    in_play: bool = False
    """Whether the cards are known, so that a resting one is polled just enough to catch a look."""


class Fault(StrEnum):
    """Everything that can be wrong with a table, or worth a note. `faults` has the words."""

    READER_ABSENT = "reader-absent"
    READERS_SILENT = "readers-silent"
    CLONE_VERSION = "clone-version"
    SLOW_WIRING = "slow-wiring"
    MISO_HELD = "miso-held"
    LOOSE_CABLE = "loose-cable"
    READER_LOCKUP = "reader-lockup"
    WEAK_ANTENNA = "weak-antenna"
    RESTING_CARD = "resting-card"
    LONG_UID = "long-uid"
    NEIGHBOUR_READ = "neighbour-read"
    STACKED_CARDS = "stacked-cards"
    NOT_A_CARD = "not-a-card"
    FLAKY_READS = "flaky-reads"
    MUX_ADDRESS_OPEN = "mux-address-open"
    BUTTON_NOISE = "button-noise"
    BUTTON_STUCK = "button-stuck"
    LAMP_BOARD_MISSING = "lamp-board-missing"
    OLED_NO_ACK = "oled-no-ack"
    OLED_NO_RESET = "oled-no-reset"
    OLED_WRONG_CHIP = "oled-wrong-chip"
    AUDIO_CARD_MOVES = "audio-card-moves"
    NO_SPEAKER = "no-speaker"
    UNDERVOLTAGE = "undervoltage"
    GPIO_UNAVAILABLE = "gpio-unavailable"
    READER_NOISE = "reader-noise"
    LAMPS_FROZEN = "lamps-frozen"
    NO_BLANKING = "no-blanking"
    SPEAKER_DROPOUT = "speaker-dropout"
    SPEAKER_TOO_FAST = "speaker-too-fast"
    WRONG_GAIN = "wrong-gain"
    # The rest cannot be emulated by name, and all but the first are found only by the doctor.
    SECRET_SHOWING = "secret-showing"
    NO_CARD = "no-card"
    NO_HARD_RESET = "no-hard-reset"
    WIRES_SWAPPED = "wires-swapped"
    WRONG_SOCKET = "wrong-socket"
    WRONG_CHANNEL = "wrong-channel"
    BUTTON_DEAD = "button-dead"
    LAMP_DARK = "lamp-dark"
    SPEAKER_SILENT = "speaker-silent"
    SETTINGS = "settings"
    WIRING_PLAN = "wiring-plan"
    SPI_SPEED = "spi-speed"
    UNCHECKED = "unchecked"
    UNFINISHED = "unfinished"


class Mux(StrEnum):
    """One of the full build's two sets of address wires."""

    READER = auto()
    BUTTON = auto()

    @property
    def signals(self) -> tuple[str, ...]:
        return READER_ADDRESS if self is Mux.READER else BUTTON_ADDRESS


class Light(StrEnum):
    """A part that shows secrets at night, and goes on showing them if it stops answering."""

    LAMPS = auto()
    SCREEN = auto()


@dataclass(frozen=True, slots=True)
class AddressWire:
    mux: Mux
    bit: int


@dataclass(frozen=True, slots=True)
class Trouble:
    """A fault in a given part. It is sent when it begins and when it ends, not while it lasts."""

    fault: Fault
    pods: tuple[int, ...] = ()
    wire: AddressWire | None = None
    boards: tuple[str, ...] = ()
    """Lamp boards, by colour."""
    version: int | None = None
    """A clone's version number."""
    light: Light | None = None
    hz: int | None = None
    """The rate at which a sound card really plays."""
    mended: bool = False


def merged(troubles: Iterable[Trouble]) -> dict[Trouble, list[Trouble]]:
    """One trouble for all the pods or lamp boards that share it, with those that it stands for."""
    groups: dict[Trouble, list[Trouble]] = {}
    for each in troubles:
        kind = replace(each, pods=(), boards=()) if len(each.pods) < 2 else each
        groups.setdefault(kind, []).append(each)
    return {
        replace(
            kind,
            pods=tuple(sorted(pod for each in group for pod in each.pods)),
            boards=tuple(board for each in group for board in each.boards),
        ): group
        for kind, group in groups.items()
    }


@dataclass(frozen=True, slots=True)
class ReaderCheck:
    """What the self-test learned about one reader. Only a thorough test goes beyond the version."""

    pod: int
    version: int | None
    """None if the reader does not answer."""
    fastest_hz: int | None = None
    """The fastest SPI speed that it passed."""
    read_rate: float | None = None
    """The share of single tries that read the card. None with no card."""
    better_gain: int | None = None
    """For a weak or silent reader, the lowest receiver gain at which it read well."""


@dataclass(frozen=True, slots=True)
class SelfTestResult:
    """What a self-test found."""

    thorough: bool
    troubles: tuple[Trouble, ...]
    """Everything that is wrong now, whether or not it was sent before."""
    notes: tuple[Trouble, ...]
    """Oddities that the table rides out, such as a clone's version, or a noisy button."""
    readers: tuple[ReaderCheck, ...]
    spi_hz: int
    """The speed now in use. After a thorough test, the fastest that every reader passed."""
    chatter: tuple[int, ...] = ()
    """The buttons whose lines have flickered since the start."""
    idle_wires: tuple[str, ...] = ()
    """The control wires, of `reader_on` and `reader_enable`, that had no effect in a hard reset."""
    sweep: int | None = None
    """How long it took to visit every watched reader, just before a thorough test."""


Sensed = Edge | Reading | Trouble | SelfTestResult
