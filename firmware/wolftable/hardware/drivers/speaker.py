"""Keeps one stream open on the speaker, wherever and whenever it is plugged in."""

from wolftable.core.clock import NEVER, SECOND, Clock
from wolftable.hardware.board import Audio, SoundCard, SoundSource, SoundStream
from wolftable.hardware.drivers.event_queue import EventQueue
from wolftable.hardware.events import Fault, Trouble

_MISSING = Trouble(Fault.NO_SPEAKER)
_CHECK_EVERY = SECOND
_TIME_TO_OPEN = 3 * SECOND


def find_card(cards: list[SoundCard], name: str) -> SoundCard | None:
    """The card with that in its name or description. HDMI has to be asked for by that word."""
    wanted = name.strip().casefold() or "usb"
    if wanted.isdigit():  # Card numbers change between boots.
        return None
    for card in sorted(cards, key=lambda card: card.name.casefold() != wanted):
        label = f"{card.name} {card.description}".casefold()
        if wanted in label and ("hdmi" in wanted or "hdmi" not in label):
            return card
    return None


def is_out_of_order(cards: list[SoundCard]) -> bool:
    """Whether a USB card has got in before one of the Pi's own, which shifts their numbers."""
    is_usb = ["usb" in card.description.casefold() for card in cards]
    return is_usb != sorted(is_usb)


class Speaker:
    def __init__(self, audio: Audio, clock: Clock, source: SoundSource, name: str) -> None:
        self._audio = audio
        self._clock = clock
        self._source = source
        self._name = name
        self._card: SoundCard | None = None
        self._stream: SoundStream | None = None
        self._opening_until: int | None = None
        self._next_check = 0
        self._events = EventQueue()
        self.sensed = self._events.take

    def work(self) -> int:
        """Returns when it next has something to do."""
        now = self._clock.now()
        if now >= self._next_check:
            self._next_check = now + _CHECK_EVERY
            self._check(now)
        return self._next_check

    def close(self) -> None:
        self._next_check = NEVER
        self._close_stream()

    def _check(self, now: int) -> None:
        cards = self._audio.cards()
        if self._stream is None or self._card not in cards:
            self._open(cards, now)
        elif self._stream.is_playing():
            self._opening_until = None
            self._events.flag(_MISSING, present=False)
        elif self._opening_until is None:  # It stalled. A fresh stream may mend that unnoticed.
            self._open(cards, now)
        elif now >= self._opening_until:
            self._events.flag(_MISSING)
            self._open(cards, now)

    def _open(self, cards: list[SoundCard], now: int) -> None:
        self._close_stream()
        self._card = find_card(cards, self._name)
        if self._card is None:
            self._events.flag(_MISSING)
        else:
            self._stream = self._audio.open(self._card, self._source)
            self._opening_until = now + _TIME_TO_OPEN

    def _close_stream(self) -> None:
        if self._stream is not None:
            self._stream.close()
            self._stream = None
