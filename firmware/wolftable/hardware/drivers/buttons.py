"""The seats' buttons and the table's own: polled, debounced and watched for jams."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from wolftable.core.clock import MILLISECOND, SECOND, Clock
from wolftable.hardware.drivers.event_queue import EventQueue
from wolftable.hardware.drivers.pins import Address, Pins, in_gray_order, wire_between
from wolftable.hardware.drivers.tasks import Steps, Task
from wolftable.hardware.events import TABLE_BUTTON, AddressWire, Edge, Fault, Mux, Trouble
from wolftable_wiring.build import BUTTON_ADDRESS, Build

PERIOD = 10 * MILLISECOND
CLOSE_PERIOD = 4 * MILLISECOND
"""The polling period while a line is changing, and in a thorough self-test."""
SAMPLES = 3
"""How many samples must agree. Chatter cannot outlast two such runs, nor a stray pulse one."""
JAMMED_AFTER = 30 * SECOND
TWIN_PRESSES = 3
"""How often two buttons must move as one before an open address wire is blamed."""

Sampler = Callable[[], list[int]]
"""Gives the buttons whose lines are low now."""


def _wired_straight(pins: Pins, build: Build) -> Sampler:
    lines = [(seat, pins.button(f"button_{seat}")) for seat in build.pod_numbers]
    lines.append((TABLE_BUTTON, pins.button("table_button")))
    return lambda: [button for button, line in lines if not line.state]


def _multiplexed(pins: Pins, build: Build) -> Sampler:
    address = Address(pins, BUTTON_ADDRESS)
    signal, table = pins.button("button_signal"), pins.button("table_button")
    pods = in_gray_order(build, build.pod_numbers)
    # Each pod is read and then left for the next, so the round ends where it began: channel 0.
    route = [
        (pod, address.moves(build.channel(pod), build.channel(following)))
        for pod, following in zip(pods, pods[1:] + pods[:1], strict=True)
    ]

    def sample() -> list[int]:
        low = [] if table.state else [TABLE_BUTTON]
        for pod, moves in route:
            if not signal.state:
                low.append(pod)
            for line, level in moves:
                line.state = level
        return low

    return sample


@dataclass(slots=True)
class _Change:
    """A line that differs from what was last reported, and may yet be a flicker."""

    since: int
    samples: int = 0


class Buttons:
    """Polls the buttons, and reports their edges, jams and open address wires."""

    def __init__(self, pins: Pins, build: Build, clock: Clock, events: EventQueue) -> None:
        self._build, self._clock, self._events = build, clock, events
        self._sample = (_multiplexed if build.kind == "full" else _wired_straight)(pins, build)
        self._low_from_start = set(self._sample())
        self._down: dict[int, int] = {}
        self._jammed: set[int] = set()
        self._changes: dict[int, _Change] = {}
        self._twin_presses: Counter[AddressWire] = Counter()
        self.flickers: Counter[int] = Counter()
        self.listening_closely = False
        self.task = Task(self._poll())

    @property
    def settled(self) -> bool:
        """Whether every button that was down at the start has been judged."""
        return self._low_from_start <= self._jammed

    def _poll(self) -> Steps[None]:
        clock, sample, down, changes = self._clock, self._sample, self._down, self._changes
        beat = clock.now()
        while True:
            now = clock.now()
            low = sample()
            if low or down or changes or self._low_from_start:
                self._debounce(set(low), now)
            if changes or self.listening_closely:
                beat = now + CLOSE_PERIOD
            else:  # Keep to the beat, so that one late round does not delay the rest.
                beat = (beat if now - beat < CLOSE_PERIOD else now) + PERIOD
            yield beat

    def _debounce(self, low: set[int], now: int) -> None:
        self._low_from_start &= low
        differing = low ^ self._down.keys()
        for button in self._changes.keys() - differing:
            del self._changes[button]
            self.flickers[button] += 1
        pressed = []
        for button in sorted(differing):
            change = self._changes.setdefault(button, _Change(now))
            change.samples += 1
            if change.samples == SAMPLES:
                del self._changes[button]
                if button in low:
                    pressed.append(button)
                    self._press(button, change.since)
                else:
                    self._release(button, change.since)
        if pressed and self._build.kind == "full":
            self._look_for_twins(pressed, low)
        self.jam_those_down_for(JAMMED_AFTER)

    def jam_those_down_for(self, duration: int) -> None:
        now = self._clock.now()
        for button, since in self._down.items():
            if now - since > duration and button not in self._jammed:
                self._jam(button)  # First, so that the edge is not taken for the end of a hold.
                self._events.sensed.append(Edge(button, down=False, at=now))

    def _press(self, button: int, at: int) -> None:
        self._down[button] = at
        if button in self._low_from_start:
            self._jam(button)
        else:
            self._events.sensed.append(Edge(button, down=True, at=at))

    def _release(self, button: int, at: int) -> None:
        del self._down[button]
        if button in self._jammed:
            self._jammed.remove(button)
            self._events.flag(Trouble(Fault.BUTTON_STUCK, (button,)), present=False)
        else:
            self._events.sensed.append(Edge(button, down=False, at=at))

    def _jam(self, button: int) -> None:
        self._jammed.add(button)
        self._events.flag(Trouble(Fault.BUTTON_STUCK, (button,)))

    def _look_for_twins(self, pressed: list[int], low: set[int]) -> None:
        """Counts presses that show on both sides of an address wire. A lone press clears it."""
        pods = [button for button in pressed if button != TABLE_BUTTON]
        channel = self._build.channel
        for pod in pods:
            for other in self._build.pod_numbers:
                if not (wire := wire_between(Mux.BUTTON, channel(pod), channel(other))):
                    continue
                if other not in low:
                    self._twin_presses[wire] = 0
                elif pods == [pod, other]:
                    self._twin_presses[wire] += 1
                trouble = Trouble(Fault.MUX_ADDRESS_OPEN, wire=wire)
                self._events.flag(trouble, self._twin_presses[wire] >= TWIN_PRESSES)
