"""Keeps one stream open on the speaker, wherever and whenever it is plugged in."""

from wolftable.core.clock import NEVER, SECOND, Clock
from wolftable.hardware.board import SAMPLE_RATE, Audio, SoundCard, SoundSource, SoundStream
from wolftable.hardware.drivers.event_queue import EventQueue
from wolftable.hardware.drivers.resampler import RATES, Resampler
from wolftable.hardware.events import Fault, Trouble

_MISSING = Trouble(Fault.NO_SPEAKER)
_CHECK_EVERY = SECOND // 4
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
    """The speaker's driver. `NO_SPEAKER` lasts just as long as nothing can be heard."""

    def __init__(self, audio: Audio, clock: Clock, source: SoundSource, name: str) -> None:
        self._audio = audio
        self._clock = clock
        self._resampler = Resampler(source)
        self._has_dropped_out = False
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
        if self._stream is None:
            self._open(cards, now)
        elif self._card in cards and self._stream.is_playing():
            self._note_playing(now)
        elif self._card not in cards or now >= (self._opening_until or now):
            self._has_dropped_out = True
            self._events.flag(_MISSING)
            self._open(cards, now)

    def _note_playing(self, now: int) -> None:
        self._opening_until = None
        self._events.flag(_MISSING, present=False)
        if self._has_dropped_out:
            self._events.flag(Trouble(Fault.SPEAKER_DROPOUT))
        self._resampler.measure(now)
        if self._events.has(Fault.SPEAKER_TOO_FAST) or self._resampler.rate != SAMPLE_RATE:
            for rate in RATES[1:]:
                trouble = Trouble(Fault.SPEAKER_TOO_FAST, hz=rate)
                self._events.flag(trouble, rate == self._resampler.rate)

    def _open(self, cards: list[SoundCard], now: int) -> None:
        self._close_stream()
        self._resampler.interrupt()
        self._card = find_card(cards, self._name)
        if self._card is None:
            self._events.flag(_MISSING)
        else:
            self._stream = self._audio.open(self._card, self._resampler)
            self._opening_until = now + _TIME_TO_OPEN

    def _close_stream(self) -> None:
        if self._stream is not None:
            self._stream.close()
            self._stream = None
