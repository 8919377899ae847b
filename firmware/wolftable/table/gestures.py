"""What people mean by their presses and by the cards they lift."""

from dataclasses import dataclass

from wolftable.core.clock import MILLISECOND, NEVER, SECOND
from wolftable.hardware.events import TABLE_BUTTON, Edge, ReaderState, Reading, Sensed

HOLD = 600 * MILLISECOND
TABLE_HOLD = 4 * SECOND


@dataclass(frozen=True, slots=True)
class Tap:
    button: int
    began: int


@dataclass(frozen=True, slots=True)
class Hold:
    """Comes while the button is still down."""

    button: int
    began: int


@dataclass(frozen=True, slots=True)
class CardLook:
    """A card left its pod, on a healthy reader, and came back."""

    pod: int
    uid: str
    began: int


Event = Sensed | Tap | Hold | CardLook


class PressTracker:
    def __init__(self) -> None:
        self.down: dict[int, int] = {}
        """When each button that is down went down."""
        self._ripening: dict[int, int] = {}

    @property
    def next_hold(self) -> int:
        return min(self._ripening.values(), default=NEVER)

    def follow(self, edge: Edge) -> Tap | None:
        button = edge.button
        if edge.down:
            self.down[button] = edge.at
            self._ripening[button] = edge.at + (TABLE_HOLD if button == TABLE_BUTTON else HOLD)
            return None
        began = self.down.pop(button, edge.at)
        return Tap(button, began) if self._ripening.pop(button, None) else None

    def hold(self, now: int) -> Hold | None:
        """A press that has just lasted long enough, if there is one."""
        for button, ripe in self._ripening.items():
            if ripe <= now:
                del self._ripening[button]
                return Hold(button, self.down[button])
        return None

    def spend(self, button: int) -> None:
        """The press has served another purpose, and is neither a tap nor a hold."""
        self._ripening.pop(button, None)

    def is_held(self, button: int) -> bool:
        return button in self.down and button not in self._ripening


class LiftTracker:
    def __init__(self) -> None:
        self.readings: dict[int, Reading] = {}
        """The latest from each reader that is being watched."""
        self._lifted: dict[int, CardLook] = {}

    def follow(self, reading: Reading) -> CardLook | None:
        pod, card = reading.pod, self.uid_on(reading.pod)
        self.readings[pod] = reading
        if reading.state is ReaderState.EMPTY and card:
            self._lifted[pod] = CardLook(pod, card, reading.at)
        elif reading.state is ReaderState.DEAD:
            self._lifted.pop(pod, None)
        elif reading.state is ReaderState.CARD:
            lift = self._lifted.pop(pod, None)
            if lift and lift.uid == reading.uid and not reading.revived:
                return lift
        return None

    def keep_only(self, pods: frozenset[int]) -> None:
        for pod in self.readings.keys() - pods:
            del self.readings[pod]
            self._lifted.pop(pod, None)

    def uid_on(self, pod: int) -> str | None:
        reading = self.readings.get(pod)
        return reading.uid if reading and reading.state is ReaderState.CARD else None

    def is_empty(self, pod: int) -> bool:
        reading = self.readings.get(pod)
        return reading is not None and reading.state in (ReaderState.EMPTY, ReaderState.GONE)
