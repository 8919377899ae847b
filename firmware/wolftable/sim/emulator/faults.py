"""Every named fault, as a change to a pin, a wire or a chip."""

from collections.abc import Sequence
from enum import StrEnum, auto

from wolftable.core.clock import SECOND
from wolftable.core.errors import InputError
from wolftable.hardware.events import TABLE_BUTTON, Fault, readers_of
from wolftable.hardware.faults import INJECTABLE
from wolftable.sim.emulator.header import GPIOS
from wolftable.sim.emulator.machine import Machine, offer
from wolftable.sim.emulator.mfrc522 import Lockup
from wolftable.sim.emulator.readers import CHIP_TOP_SPEED_HZ, Outage
from wolftable.sim.emulator.tag import RANDOM_UID
from wolftable_wiring.build import BUTTON_ADDRESS, LAMP_BOARDS, READER_ADDRESS, Build

SLOW_WIRING_LIMITS_HZ = (300_000, 400_000, 600_000, 800_000)
FLAKY_FAILURE_RATE = 0.05
GAIN_FOR_FAINT_REPLIES = 43
USUAL_SECONDS = {Fault.READER_NOISE: 1, Fault.SPEAKER_DROPOUT: 14}
"""The faults that pass by themselves, and how long they last if no number is given."""
SECONDS = range(1, 121)

NEEDS_HUB = {Fault.READERS_SILENT, Fault.NEIGHBOUR_READ}
NEEDS_HUB |= {Fault.MUX_ADDRESS_OPEN, Fault.LAMP_BOARD_MISSING, Fault.LAMPS_FROZEN}
_OF_A_BUTTON = {Fault.BUTTON_NOISE, Fault.BUTTON_STUCK}
_OF_THE_SCREEN = {Fault.OLED_NO_ACK, Fault.OLED_NO_RESET, Fault.OLED_WRONG_CHIP}
_OF_THE_PI = {Fault.AUDIO_CARD_MOVES, Fault.NO_SPEAKER, Fault.UNDERVOLTAGE, Fault.GPIO_UNAVAILABLE}
_OF_THE_PI |= {Fault.SPEAKER_TOO_FAST, Fault.NO_BLANKING}
_HITS_ALL = {Fault.FLAKY_READS, Fault.BUTTON_NOISE, Fault.LAMPS_FROZEN}
"""These strike every pod or board when none is named. The others strike the first."""


class Argument(StrEnum):
    """What the number after a fault's name picks."""

    NONE = auto()
    POD = auto()
    BOARD = auto()
    """1 to 3: red, green, blue."""
    WIRE = auto()
    """1 to 4: the readers' S0 to S3. 5 to 8: the buttons'."""
    SECONDS = auto()


_ARGUMENTS = {
    **dict.fromkeys((Fault.READERS_SILENT, *_OF_THE_SCREEN, *_OF_THE_PI), Argument.NONE),
    **dict.fromkeys((Fault.LAMP_BOARD_MISSING, Fault.LAMPS_FROZEN), Argument.BOARD),
    **dict.fromkeys(USUAL_SECONDS, Argument.SECONDS),
    Fault.MUX_ADDRESS_OPEN: Argument.WIRE,
}


def argument_of(fault: Fault) -> Argument:
    return _ARGUMENTS.get(fault, Argument.POD)


def check_fault(build: Build, fault: Fault, pod: int | None = None) -> None:
    """Raises `InputError` if this build cannot have that fault there."""
    if fault not in INJECTABLE:
        raise InputError(f"{fault} is a finding of the doctor's, and cannot be emulated by name.")
    if fault in NEEDS_HUB and build.kind != "full":
        raise InputError(
            f"The starter build has no hub and no pods, so it cannot have {fault}. "
            "Choose the full build, or another fault."
        )
    if pod is None or pod in (numbers := targets(build, fault)):
        return
    if (kind := argument_of(fault)) is Argument.NONE:
        raise InputError(f"{fault} belongs to no one pod. Leave out the {pod}.")
    if kind is Argument.SECONDS:
        raise InputError(f"{fault} cannot last {pod} seconds. {offer(numbers)}")
    raise InputError(f"This table has no {kind} {pod} that could have {fault}. {offer(numbers)}")


def targets(build: Build, fault: Fault) -> Sequence[int]:
    """The numbers that may follow the fault's name."""
    match argument_of(fault):
        case Argument.NONE:
            return ()
        case Argument.SECONDS:
            return SECONDS
        case Argument.BOARD:
            return range(1, len(LAMP_BOARDS) + 1)
        case Argument.WIRE:
            return range(1, len(READER_ADDRESS + BUTTON_ADDRESS) + 1)
        case Argument.POD if fault in _OF_A_BUTTON:
            return (*build.pod_numbers, TABLE_BUTTON)
        case Argument.POD:
            return readers_of(build)


def inject(machine: Machine, fault: Fault, pod: int | None, broken: bool) -> None:
    """Starts a fault, or ends it."""
    check_fault(machine.build, fault, pod)
    machine.timeline.catch_up()
    pod = USUAL_SECONDS.get(fault) if pod is None else pod
    numbers = targets(machine.build, fault) if pod is None else [pod]
    on_a_reader = argument_of(fault) is Argument.POD and fault not in _OF_A_BUTTON
    for number in (numbers if fault in _HITS_ALL else numbers[:1]) or [0]:
        (_set_reader if on_a_reader else _set_other_part)(machine, fault, number, broken)


def _set_reader(machine: Machine, fault: Fault, pod: int, broken: bool) -> None:
    """`RESTING_CARD` and `LONG_UID` change nothing, since tags always behave like that."""
    reader = machine.readers[pod]
    match fault:
        case Fault.READER_ABSENT:
            switch = reader.lose_power if broken else reader.regain_power
            switch(Outage.UNPLUGGED, machine.clock.now())
        case Fault.CLONE_VERSION:
            reader.chip.version = 0x88 if broken else 0x92
        case Fault.SLOW_WIRING:
            limit = SLOW_WIRING_LIMITS_HZ[pod % len(SLOW_WIRING_LIMITS_HZ)]
            reader.top_speed_hz = limit if broken else CHIP_TOP_SPEED_HZ
        case Fault.MISO_HELD:
            reader.holds_miso = broken
        case Fault.LOOSE_CABLE:
            (reader.loosen_cable if broken else reader.secure_cable)()
        case Fault.READER_LOCKUP:
            reader.chip.lockup = Lockup.HARD if broken else None
        case Fault.WEAK_ANTENNA:
            reader.antenna.weak = broken
        case Fault.WRONG_GAIN:
            reader.antenna.needs_gain = GAIN_FOR_FAINT_REPLIES if broken else 0
        case Fault.FLAKY_READS:
            reader.antenna.failure_rate = FLAKY_FAILURE_RATE if broken else 0
        case Fault.NEIGHBOUR_READ:
            reader.antenna.overhears = [
                other.antenna
                for number, other in machine.readers.items()
                if broken and number != pod and machine.build.are_neighbours(pod, number)
            ]
        case Fault.STACKED_CARDS | Fault.NOT_A_CARD:
            sticker = b"\x04" + machine.random(f"stray card {pod}").randbytes(6)
            stray = RANDOM_UID + pod.to_bytes(3) if fault is Fault.NOT_A_CARD else sticker
            if broken:
                machine.put(pod, stray)
            else:
                machine.take_away(stray)


def _set_other_part(machine: Machine, fault: Fault, number: int, broken: bool) -> None:
    screen, ordered = machine.screen, machine.build.display
    match fault:
        case Fault.READERS_SILENT:
            machine.reader_rail.set_dead(broken)
        case Fault.MUX_ADDRESS_OPEN:
            on_buttons, bit = divmod(number - 1, len(READER_ADDRESS))
            mux = machine.button_mux if on_buttons else machine.reader_mux
            mux.stick(bit, False if broken else None)
        case Fault.BUTTON_NOISE:
            machine.buttons[number].noisy = broken
        case Fault.BUTTON_STUCK:
            machine.buttons[number].stuck = broken
        case Fault.LAMP_BOARD_MISSING:
            list(machine.lamp_boards.values())[number - 1].set_present(not broken)
        case Fault.LAMPS_FROZEN:
            list(machine.lamp_boards.values())[number - 1].is_on_the_bus = not broken
        case Fault.NO_BLANKING:
            machine.wire_blanking(not broken)
        case Fault.READER_NOISE:
            for reader in machine.readers.values():
                reader.antenna.noisy_until = machine.clock.now() + number * SECOND * broken
        case Fault.SPEAKER_DROPOUT:
            machine.audio.drop_out(number * SECOND * broken)
        case Fault.SPEAKER_TOO_FAST:
            machine.audio.speed_up(2 if broken else 1)
        case Fault.OLED_NO_ACK:
            screen.acknowledges = not broken
        case Fault.OLED_NO_RESET:
            screen.needs_reset = broken
            screen.hears_reset |= broken
        case Fault.OLED_WRONG_CHIP:
            screen.chip = ("ssd1309" if ordered == "sh1106" else "sh1106") if broken else ordered
            screen.wakes_with_noise = broken
            if broken:
                screen.scramble()
        case Fault.AUDIO_CARD_MOVES:
            machine.audio.usb_first = broken
        case Fault.NO_SPEAKER:
            machine.audio.plug_in(not broken)
        case Fault.UNDERVOLTAGE:
            machine.undervoltage = broken
        case Fault.GPIO_UNAVAILABLE:
            machine.header.busy = set(GPIOS) if broken else set()
