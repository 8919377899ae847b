"""The seats' buttons and the table's own: polled, debounced and watched for jams."""

from collections import Counter
from dataclasses import dataclass

from wolftable.core.clock import MILLISECOND, SECOND, Clock
from wolftable.hardware.drivers.button_lines import MultiplexedLines, StraightLines
from wolftable.hardware.drivers.event_queue import EventQueue
from wolftable.hardware.drivers.pins import Pins, wire_between
from wolftable.hardware.drivers.tasks import Steps, Task
from wolftable.hardware.events import TABLE_BUTTON, AddressWire, Edge, Fault, Mux, Trouble
from wolftable_wiring.build import Build

PERIOD = 10 * MILLISECOND
CLOSE_PERIOD = 4 * MILLISECOND
"""The polling period while a line is changing, and in a thorough self-test."""
SAMPLES = 3
"""How many samples must agree. Chatter cannot outlast two such runs, nor a stray pulse one."""
DEAR_ROUND = 2 * MILLISECOND
"""A round that takes longer shows a slow Pi, whose samples lie so far apart that two will do."""
LONGEST_REST = 16 * MILLISECOND
"""Such a Pi leaves the other drivers twice a round's time, but never so long as to miss a tap."""
FRESH = 250 * MILLISECOND
"""For this long it follows a press between the rounds, to time a tap's end."""
JAMMED_AFTER = 30 * SECOND
TWIN_PRESSES = 3
"""How often two buttons must move as one before an open address wire is blamed."""


@dataclass(slots=True)
class _Change:
    """A line that differs from what was last reported, and may yet be a flicker."""

    since: int
    samples: int = 0


class Buttons:
    """Polls the buttons, and reports their edges, jams and open address wires."""

    def __init__(self, pins: Pins, build: Build, clock: Clock, events: EventQueue) -> None:
        self._build, self._clock, self._events = build, clock, events
        self._lines = (MultiplexedLines if build.kind == "full" else StraightLines)(pins, build)
        self._low_from_start = set(self._lines.low())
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
        clock, sample, down, changes = self._clock, self._lines.low, self._down, self._changes
        now = beat = clock.now()
        while True:
            before, now = now, clock.now()
            low = sample()
            if (cost := clock.now() - now) > DEAR_ROUND:
                self._debounce(set(low), now, pressed_at=before, samples=SAMPLES - 1)
                # Counted from the end of this round, or the rounds would take all the time.
                beat = now + cost + min(2 * cost, LONGEST_REST)
                yield from self._follow_closely(set(low), until=beat)
            else:
                if low or down or changes or self._low_from_start:
                    self._debounce(set(low), now, pressed_at=now, samples=SAMPLES)
                if changes or self.listening_closely:
                    beat = now + CLOSE_PERIOD
                else:  # Keep to the beat, so that one late round does not delay the rest.
                    beat = (beat if now - beat < CLOSE_PERIOD else now) + PERIOD
            yield beat

    def _follow_closely(self, low: set[int], until: int) -> Steps[None]:
        """Between a slow Pi's rounds, reads only the buttons that are changing or just pressed."""
        while (soon := self._clock.now() + CLOSE_PERIOD) < until:
            fresh = {button for button, since in self._down.items() if soon - since < FRESH}
            if not (buttons := fresh | self._changes.keys()):
                return
            yield soon
            now = self._clock.now()
            low = low - buttons | self._lines.low_among(buttons)
            self._debounce(low, now, pressed_at=now, samples=SAMPLES - 1)

    def _debounce(self, low: set[int], now: int, pressed_at: int, samples: int) -> None:
        """A slow Pi dates a press from the round before, or a tap could seem too short for one."""
        self._low_from_start &= low
        differing = low ^ self._down.keys()
        for button in self._changes.keys() - differing:
            del self._changes[button]
            self.flickers[button] += 1
        pressed = []
        for button in sorted(differing):
            change = self._changes.setdefault(button, _Change(pressed_at if button in low else now))
            change.samples += 1
            if change.samples >= samples:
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
