"""The readers as chips on wires: their power, their multiplexers, their speed and their health."""

from enum import Enum, auto

from wolftable.core.clock import MILLISECOND, Clock
from wolftable.hardware.board import SpiBus
from wolftable.hardware.drivers.event_queue import EventQueue, RecentCount
from wolftable.hardware.drivers.pins import Address, Pins, in_gray_order, wire_between
from wolftable.hardware.drivers.readers import rc522
from wolftable.hardware.drivers.readers.rc522 import (
    FIELD_OFF,
    FIELD_ON,
    NO_VERSIONS,
    SCRATCH,
    START_UP,
    TX_CONTROL,
    Rc522,
)
from wolftable.hardware.drivers.tasks import Steps, wait
from wolftable.hardware.events import SHARED_READER, AddressWire, Fault, Mux, Trouble
from wolftable_wiring.build import READER_ADDRESS, SAFE_HZ, Build

POWER_OFF = 500 * MILLISECOND
FIRST_MARK = 0x20
SETTINGS = list(rc522.SETTINGS.values())


class ChipStatus(Enum):
    """What a reader's registers show about it."""

    OK = auto()
    SILENT = auto()
    UNCONFIGURED = auto()
    """It has lost its settings, as after a loss of power."""
    GARBLED = auto()
    MISROUTED = auto()
    """The pod's address reaches another pod's reader, or may do."""


class ReaderHub:
    """Selects, powers, configures and checks the reader chips."""

    def __init__(
        self, spi: SpiBus, pins: Pins, build: Build, clock: Clock, events: EventQueue
    ) -> None:
        self._spi, self._clock, self._events = spi, clock, events
        self._power = pins.output("reader_on", high=True)
        self._multiplexed = build.kind == "full"
        self._channels = {SHARED_READER: 0}
        if self._multiplexed:
            self._disconnect = pins.output("reader_enable", high=True)
            address = Address(pins, READER_ADDRESS)
            self._moves = [[address.moves(a, b) for b in range(16)] for a in range(16)]
            pods = in_gray_order(build, build.pod_numbers)
            self._channels = {pod: build.channel(pod) for pod in pods}
        self._channel = 0
        self._selected: int | None = None
        self._marks = {pod: FIRST_MARK + channel for pod, channel in self._channels.items()}
        self._signatures: dict[int, list[int]] = {}
        self._misrouted: dict[int, AddressWire] = {}
        self.pods = list(self._channels)
        self.chip = Rc522(spi, clock)
        self.glitches = {pod: RecentCount(times=6, within_seconds=20) for pod in self.pods}
        self.ambiguous: set[int] = set()
        """Pods that cannot be told from another since the addresses were last verified."""
        self.idle_wires: tuple[str, ...] = ()
        """The wires that did not do their part in the last hard reset."""
        self.speed = build.spi_hz
        self._gain = build.receiver_gain

    @property
    def speed(self) -> int:
        return self._spi.max_speed_hz

    @speed.setter
    def speed(self, hz: int) -> None:
        self._spi.max_speed_hz = hz

    def version(self, pod: int) -> int | None:
        return self._signatures[pod][0] if pod in self._signatures else None

    def select(self, pod: int) -> Rc522:
        if pod != self._selected and self._multiplexed:
            channel = self._channels[pod]
            self._disconnect.state = 1
            for line, level in self._moves[self._channel][channel]:
                line.state = level
            self._disconnect.state = 0
            self._selected, self._channel = pod, channel
        return self.chip

    def field_on(self, pod: int) -> None:
        self.select(pod).write(TX_CONTROL, FIELD_ON)

    def field_off(self, pod: int, *, for_certain: bool = False) -> None:
        if for_certain or self.glitches[pod].lately(self._clock.now()):
            self.select(pod).store(TX_CONTROL, FIELD_OFF)
        else:
            self.select(pod).write(TX_CONTROL, FIELD_OFF)

    def configure(self, pod: int, gain: int | None = None) -> None:
        self.select(pod).configure(self._marks[pod], gain or self._gain)

    def start(self) -> Steps[None]:
        """Resets every reader, since a field outlives the program that switched it on."""
        yield from wait(self._clock, START_UP)
        for pod in self.pods:
            self.select(pod).reset()
            yield self._clock.now()
        yield from wait(self._clock, START_UP)
        yield from self.verify_addresses()

    def hard_reset(self) -> Steps[None]:
        """Switches all the readers off and on, since pods have no reset wire of their own."""
        self._power_off()
        yield from wait(self._clock, POWER_OFF)
        self._power.state = 1
        yield from wait(self._clock, START_UP)
        self.idle_wires = yield from self._find_idle_wires()
        yield from self.verify_addresses()

    def verify_addresses(self) -> Steps[None]:
        """Marks every reader and reads all the marks back: two pods on one reader cannot agree."""
        self.ambiguous = set()
        for pod in self.pods:
            self.configure(pod)
            yield self._clock.now()
        for pod in self.pods:
            self.check(pod)
            yield self._clock.now()
        # Nothing shows which of a pair has the right reader, so neither is believed.
        self.ambiguous = {
            pod
            for pod, channel in self._channels.items()
            for other in self._channels.values()
            if wire_between(Mux.READER, channel, other) in self._misrouted.values()
        }

    def check(self, pod: int) -> ChipStatus:
        if pod in self.ambiguous:
            return ChipStatus.MISROUTED
        signature = self.select(pod).signature()
        if signature == self._signatures.get(pod) and pod not in self._misrouted:
            return ChipStatus.OK
        return self._diagnose(pod, signature)

    def is_all_silent(self) -> bool:
        """Whether there are several readers and none answers, which points at what they share."""
        silent = (self.select(pod).read(rc522.VERSION) in NO_VERSIONS for pod in self.pods)
        return len(self.pods) > 1 and all(silent)

    def holds_miso(self, pod: int) -> bool:
        """Whether a reader keeps its last bit on MISO. The register that is read ends in a one."""
        self.select(pod).read(rc522.T_PRESCALER)
        return self._spi.overhear() != 0

    def close(self) -> None:
        try:
            for pod in self.pods if self._power.state else ():
                self.field_off(pod)
        finally:
            self._power_off()

    def _power_off(self) -> None:
        if self._multiplexed:  # Or the SPI pins would feed the dead rail.
            self._disconnect.state, self._selected = 1, None
        self._power.state = 0

    def _find_idle_wires(self) -> Steps[tuple[str, ...]]:
        """The control wires that failed. A hard reset leaves no reader connected or configured."""
        is_connected = self._multiplexed and self.chip.read(rc522.VERSION) not in NO_VERSIONS
        answers = []
        for pod in self.pods:
            answers.append(self.select(pod).signature())
            yield self._clock.now()
        kept = {settings == SETTINGS for version, _, *settings in answers if version} == {True}
        return ("reader_enable",) * is_connected + ("reader_on",) * kept

    def _diagnose(self, pod: int, first: list[int]) -> ChipStatus:
        """Reads twice more and takes each bit by majority, to tell a bad wire from a bad chip."""
        second, third = self.chip.signature(), self.chip.signature()
        signature = [a & b | a & c | b & c for a, b, c in zip(first, second, third, strict=True)]
        version, mark, *settings = signature
        if version in NO_VERSIONS:
            status = ChipStatus.SILENT
        elif settings != SETTINGS:
            status = ChipStatus.GARBLED if any(settings[:2]) else ChipStatus.UNCONFIGURED
        elif mark == self._marks[pod]:
            self._signatures[pod], status = signature, ChipStatus.OK
        elif self._shares_a_reader(pod, mark):
            self._note_route(pod, wire_between(Mux.READER, mark, self._marks[pod]))
            return ChipStatus.MISROUTED
        else:
            status = ChipStatus.GARBLED
        self._note_route(pod, None)
        wavers = status is ChipStatus.OK and not first == second == third
        if wavers or status is ChipStatus.GARBLED:
            self._note_glitch(pod)
        return status

    def _shares_a_reader(self, pod: int, mark: int) -> bool:
        """Whether what is written to the mark's owner shows on this pod. A mark may be a stray."""
        owner = next((other for other, own in self._marks.items() if own == mark), None)
        if owner is None:
            return False
        self.select(pod).write(SCRATCH, 0x55)
        self.select(owner).write(SCRATCH, 0xAA)
        return self.select(pod).read(SCRATCH) == 0xAA

    def _note_glitch(self, pod: int) -> None:
        now = self._clock.now()
        if self.speed > SAFE_HZ and self.glitches[pod].lately(now):
            self.speed = SAFE_HZ
            self.glitches[pod].clear()
        self.glitches[pod].add(now)
        if self.glitches[pod].recurs(now):
            self._events.flag(Trouble(Fault.SLOW_WIRING, (pod,)))

    def _note_route(self, pod: int, wire: AddressWire | None) -> None:
        before = self._misrouted.pop(pod, None)
        if wire:
            self._misrouted[pod] = wire
        for suspect in filter(None, (before, wire)):
            trouble = Trouble(Fault.MUX_ADDRESS_OPEN, wire=suspect)
            self._events.flag(trouble, suspect in self._misrouted.values())
