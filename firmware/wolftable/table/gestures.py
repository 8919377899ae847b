"""What people mean by their presses and by the cards they lift."""

from collections.abc import Iterator
from dataclasses import dataclass

from wolftable.core.clock import MILLISECOND, NEVER, SECOND
from wolftable.hardware.events import TABLE_BUTTON, Edge, ReaderState, Reading, Sensed
from wolftable.table.phones import PhoneEvent

BRUSH = 45 * MILLISECOND
"""A shorter press is a sleeve's, and means nothing."""
_PAST_A_BRUSH = 80 * MILLISECOND
"""By now the end of a brush would have been reported."""
HOLD = 600 * MILLISECOND
TABLE_HOLD = 4 * SECOND

# A card that is up for a second is a look, and half a second is not. Readers are visited in turn,
# so each end of a lift is noticed a little late.
LOOK = 750 * MILLISECOND
_PAST_A_NUDGE = 900 * MILLISECOND
"""By now the return of a nudged card would have been reported."""


@dataclass(frozen=True, slots=True)
class FirmPress:
    """A press that is more than a brush. It comes before the tap or the hold that it becomes."""

    button: int
    began: int


@dataclass(frozen=True, slots=True)
class Tap:
    """A firm press that has ended before it was a hold."""

    button: int
    began: int


@dataclass(frozen=True, slots=True)
class Hold:
    """A long press. It comes while the button is still down."""

    button: int
    began: int


@dataclass(frozen=True, slots=True)
class CardLook:
    """A card that has been off its pod long enough to be seen. It may still be in the air."""

    pod: int
    uid: str
    began: int


Input = Sensed | PhoneEvent | Tap
"""What a panel may report. The host's page taps the table button without any edges."""
Event = Input | FirmPress | Hold | CardLook


class PressTracker:
    """Turns buttons' edges, and the passing of time, into gestures."""

    def __init__(self) -> None:
        self.down: dict[int, int] = {}
        """When each button that is down went down."""
        self._due: dict[FirmPress | Hold, int] = {}

    @property
    def next_due(self) -> int:
        return min(self._due.values(), default=NEVER)

    def follow(self, edge: Edge) -> Iterator[FirmPress | Tap]:
        button = edge.button
        if edge.down:
            self.down[button] = edge.at
            self._due[FirmPress(button, edge.at)] = edge.at + _PAST_A_BRUSH
            hold = TABLE_HOLD if button == TABLE_BUTTON else HOLD
            self._due[Hold(button, edge.at)] = edge.at + hold
            return
        began = self.down.pop(button, edge.at)
        is_firm = edge.at - began >= BRUSH
        if self._due.pop(FirmPress(button, began), None) and is_firm:
            yield FirmPress(button, began)
        if self._due.pop(Hold(button, began), None) and is_firm:
            yield Tap(button, began)

    def ripened(self, now: int) -> Iterator[FirmPress | Hold]:
        """The presses that have lasted long enough by now."""
        while gesture := next((each for each, due in self._due.items() if due <= now), None):
            del self._due[gesture]
            yield gesture

    def spend(self, button: int) -> None:
        """The press has served another purpose, and is neither a tap nor a hold."""
        self._due.pop(Hold(button, self.down.get(button, 0)), None)

    def is_held(self, button: int) -> bool:
        return button in self.down and Hold(button, self.down[button]) not in self._due


class LiftTracker:
    """Keeps each reader's latest reading, and tells a look from a nudge."""

    def __init__(self) -> None:
        self.readings: dict[int, Reading] = {}
        """The latest from each reader that is being watched."""
        self.rising: dict[int, CardLook] = {}
        """The cards that are off their pods, and are not yet looks."""

    @property
    def next_due(self) -> int:
        return min((lift.began + _PAST_A_NUDGE for lift in self.rising.values()), default=NEVER)

    def follow(self, reading: Reading) -> CardLook | None:
        pod, card = reading.pod, self.uid_on(reading.pod)
        self.readings[pod] = reading
        if reading.state is ReaderState.EMPTY and card:
            self.rising[pod] = CardLook(pod, card, reading.began)
        elif reading.faint or reading.state in (ReaderState.DEAD, ReaderState.UNREADABLE):
            self.rising.pop(pod, None)
        elif reading.state is ReaderState.CARD and (lift := self.rising.pop(pod, None)):
            is_back = lift.uid == reading.uid and not reading.revived
            return lift if is_back and reading.began - lift.began >= LOOK else None
        return None

    def ripened(self, now: int) -> Iterator[CardLook]:
        """The cards that have been in the air long enough by now."""
        while self.next_due <= now:
            yield self.rising.pop(min(self.rising, key=lambda pod: self.rising[pod].began))

    def keep_only(self, pods: frozenset[int]) -> None:
        for pod in self.readings.keys() - pods:
            del self.readings[pod]
            self.rising.pop(pod, None)

    def uid_on(self, pod: int) -> str | None:
        reading = self.readings.get(pod)
        return reading.uid if reading and reading.state is ReaderState.CARD else None

    def is_empty(self, pod: int) -> bool:
        reading = self.readings.get(pod)
        return reading is not None and reading.state in (ReaderState.EMPTY, ReaderState.GONE)
