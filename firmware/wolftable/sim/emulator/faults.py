"""Every named fault, as a change to a pin, a wire or a chip."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import TYPE_CHECKING

from wolftable.core.errors import InputError
from wolftable.hardware.events import TABLE_BUTTON, Fault, readers_of
from wolftable.sim.emulator.header import GPIOS
from wolftable.sim.emulator.mfrc522 import Lockup
from wolftable.sim.emulator.readers import CHIP_TOP_SPEED_HZ, Outage
from wolftable_wiring.build import BUTTON_ADDRESS, LAMP_BOARDS, READER_ADDRESS, Build

if TYPE_CHECKING:
    from wolftable.sim.emulator.emulator import Emulator

SLOW_WIRING_LIMITS_HZ = (300_000, 400_000, 600_000, 800_000)
FLAKY_FAILURE_RATE = 0.05


class Argument(StrEnum):
    """What the number after a fault's name picks."""

    NONE = auto()
    POD = auto()
    BOARD = auto()
    """1 to 3: red, green, blue."""
    WIRE = auto()
    """1 to 4: the readers' S0 to S3. 5 to 8: the buttons'."""


Injector = Callable[["Emulator", int, bool], None]
"""Breaks or mends the part with that number."""


@dataclass(frozen=True)
class Injection:
    argument: Argument
    description: str
    inject: Injector
    needs_hub: bool = False
    on_buttons: bool = False
    hits_all: bool = False
    """Whether it strikes every pod when none is named."""


FAULTS: dict[Fault, Injection] = {}


def check_fault(build: Build, fault: Fault, pod: int | None = None) -> None:
    """Raises `InputError` if this build cannot have that fault there."""
    injection = FAULTS[fault]
    if injection.needs_hub and build.kind != "full":
        raise InputError(
            f"The starter build has no hub and no pods, so it cannot have {fault}. "
            "Choose the full build, or another fault."
        )
    if pod is None or pod in (numbers := targets(build, fault)):
        return
    if injection.argument is Argument.NONE:
        raise InputError(f"{fault} belongs to no one pod. Leave out the {pod}.")
    raise InputError(
        f"This table has no {injection.argument} {pod} that could have {fault}. {offer(numbers)}"
    )


def targets(build: Build, fault: Fault) -> Sequence[int]:
    """The numbers that may follow the fault's name."""
    injection = FAULTS[fault]
    match injection.argument:
        case Argument.NONE:
            return ()
        case Argument.BOARD:
            return range(1, len(LAMP_BOARDS) + 1)
        case Argument.WIRE:
            return range(1, len(READER_ADDRESS + BUTTON_ADDRESS) + 1)
        case Argument.POD if injection.on_buttons:
            return (*build.pod_numbers, TABLE_BUTTON)
        case Argument.POD:
            return readers_of(build)


def offer(numbers: Sequence[int]) -> str:
    first, last = min(numbers), max(numbers)
    return f"The only one is {first}." if first == last else f"Choose from {first} to {last}."


def inject(emulator: "Emulator", fault: Fault, pod: int | None, broken: bool) -> None:
    check_fault(emulator.build, fault, pod)
    emulator.timeline.catch_up()
    injection = FAULTS[fault]
    numbers = targets(emulator.build, fault) if pod is None else [pod]
    for number in (numbers if injection.hits_all else numbers[:1]) or [0]:
        injection.inject(emulator, number, broken)


def _fault(
    fault: Fault, argument: Argument, description: str, **traits: bool
) -> Callable[[Injector], Injector]:
    def register(injector: Injector) -> Injector:
        FAULTS[fault] = Injection(argument, description, injector, **traits)
        return injector

    return register


@_fault(Fault.READER_ABSENT, Argument.POD, "The reader is unplugged or unsoldered.")
def _reader_absent(emulator: "Emulator", pod: int, broken: bool) -> None:
    reader = emulator.readers[pod]
    (reader.lose_power if broken else reader.regain_power)(Outage.UNPLUGGED, emulator.clock.now())


@_fault(Fault.READERS_SILENT, Argument.NONE, "The readers' regulator is dead.", needs_hub=True)
def _readers_silent(emulator: "Emulator", _: int, broken: bool) -> None:
    emulator.reader_rail.set_dead(broken)


@_fault(Fault.CLONE_VERSION, Argument.POD, "The reader is a clone, with another version number.")
def _clone_version(emulator: "Emulator", pod: int, broken: bool) -> None:
    emulator.readers[pod].chip.version = 0x88 if broken else 0x92


@_fault(Fault.SLOW_WIRING, Argument.POD, "The cable garbles bytes when SPI runs fast.")
def _slow_wiring(emulator: "Emulator", pod: int, broken: bool) -> None:
    limit = SLOW_WIRING_LIMITS_HZ[pod % len(SLOW_WIRING_LIMITS_HZ)]
    emulator.readers[pod].top_speed_hz = limit if broken else CHIP_TOP_SPEED_HZ


@_fault(Fault.MISO_HELD, Argument.POD, "The reader drives MISO even when it is not selected.")
def _miso_held(emulator: "Emulator", pod: int, broken: bool) -> None:
    emulator.readers[pod].holds_miso = broken


@_fault(Fault.LOOSE_CABLE, Argument.POD, "The reader loses power for a moment, again and again.")
def _loose_cable(emulator: "Emulator", pod: int, broken: bool) -> None:
    reader = emulator.readers[pod]
    (reader.loosen_cable if broken else reader.secure_cable)()


@_fault(Fault.READER_LOCKUP, Argument.POD, "The reader hears no card until a hard reset.")
def _reader_lockup(emulator: "Emulator", pod: int, broken: bool) -> None:
    emulator.readers[pod].chip.lockup = Lockup.HARD if broken else None


@_fault(Fault.WEAK_ANTENNA, Argument.POD, "The field is too weak for stickers, most of the time.")
def _weak_antenna(emulator: "Emulator", pod: int, broken: bool) -> None:
    emulator.readers[pod].antenna.weak = broken


@_fault(Fault.RESTING_CARD, Argument.POD, "Normal: a resting card answers every second request.")
@_fault(Fault.LONG_UID, Argument.POD, "Normal: a 7-byte UID arrives in two parts.")
def _normal_behaviour(emulator: "Emulator", pod: int, broken: bool) -> None:
    """Every tag does this all the time."""


@_fault(
    Fault.NEIGHBOUR_READ,
    Argument.POD,
    "When empty, the reader sometimes reads a neighbour's card.",
    needs_hub=True,
)
def _neighbour_read(emulator: "Emulator", pod: int, broken: bool) -> None:
    emulator.readers[pod].antenna.overhears = [
        reader.antenna
        for other, reader in emulator.readers.items()
        if broken and other != pod and emulator.build.are_neighbours(pod, other)
    ]


@_fault(Fault.STACKED_CARDS, Argument.POD, "An unknown card lies on top of what is there.")
def _stacked_cards(emulator: "Emulator", pod: int, broken: bool) -> None:
    stray = b"\x04" + emulator.random(f"stray card {pod}").randbytes(6)
    if broken:
        emulator.put(pod, stray)
    else:
        emulator.take_away(stray)


@_fault(Fault.FLAKY_READS, Argument.POD, "One exchange with a card in 20 fails.", hits_all=True)
def _flaky_reads(emulator: "Emulator", pod: int, broken: bool) -> None:
    emulator.readers[pod].antenna.failure_rate = FLAKY_FAILURE_RATE if broken else 0


@_fault(
    Fault.MUX_ADDRESS_OPEN,
    Argument.WIRE,
    "An address wire is off, so two pod numbers reach one pod.",
    needs_hub=True,
)
def _mux_address_open(emulator: "Emulator", wire: int, broken: bool) -> None:
    on_buttons, bit = divmod(wire - 1, len(READER_ADDRESS))
    (emulator.button_mux if on_buttons else emulator.reader_mux).stick(
        bit, False if broken else None
    )


@_fault(
    Fault.BUTTON_NOISE,
    Argument.POD,
    "The button chatters, and its lead picks up stray pulses.",
    on_buttons=True,
    hits_all=True,
)
def _button_noise(emulator: "Emulator", button: int, broken: bool) -> None:
    emulator.buttons[button].noisy = broken


@_fault(Fault.BUTTON_STUCK, Argument.POD, "The button is jammed down.", on_buttons=True)
def _button_stuck(emulator: "Emulator", button: int, broken: bool) -> None:
    emulator.buttons[button].stuck = broken


@_fault(Fault.LAMP_BOARD_MISSING, Argument.BOARD, "A lamp board has no power.", needs_hub=True)
def _lamp_board_missing(emulator: "Emulator", board: int, broken: bool) -> None:
    list(emulator.lamp_boards.values())[board - 1].set_present(not broken)


@_fault(Fault.OLED_NO_ACK, Argument.NONE, "The screen acknowledges no address.")
def _oled_no_ack(emulator: "Emulator", _: int, broken: bool) -> None:
    emulator.screen.acknowledges = not broken


@_fault(Fault.OLED_NO_RESET, Argument.NONE, "The screen stays dark until its RES pin is pulsed.")
def _oled_no_reset(emulator: "Emulator", _: int, broken: bool) -> None:
    emulator.screen.needs_reset = broken


@_fault(Fault.OLED_WRONG_CHIP, Argument.NONE, "The screen's chip is not the one in the settings.")
def _oled_wrong_chip(emulator: "Emulator", _: int, broken: bool) -> None:
    screen, ordered = emulator.screen, emulator.build.display
    screen.chip = ("ssd1309" if ordered == "sh1106" else "sh1106") if broken else ordered
    screen.wakes_with_noise = broken
    if broken:
        screen.scramble()


@_fault(Fault.AUDIO_CARD_MOVES, Argument.NONE, "The sound cards come in another order.")
def _audio_card_moves(emulator: "Emulator", _: int, broken: bool) -> None:
    emulator.audio.usb_first = broken


@_fault(Fault.NO_SPEAKER, Argument.NONE, "The USB speaker is unplugged.")
def _no_speaker(emulator: "Emulator", _: int, broken: bool) -> None:
    emulator.audio.plug_in(not broken)


@_fault(Fault.UNDERVOLTAGE, Argument.NONE, "The power supply sags.")
def _undervoltage(emulator: "Emulator", _: int, broken: bool) -> None:
    emulator.undervoltage = broken


@_fault(Fault.GPIO_UNAVAILABLE, Argument.NONE, "Something else holds the pins: GPIO busy.")
def _gpio_unavailable(emulator: "Emulator", _: int, broken: bool) -> None:
    emulator.header.busy = set(GPIOS) if broken else set()
