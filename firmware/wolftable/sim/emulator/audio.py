"""The Pi's sound cards, and a tape of what the USB speaker plays."""

from array import array

from wolftable.core.clock import SECOND, Clock
from wolftable.hardware.board import SAMPLE_RATE, SoundCard, SoundSource

HDMI = SoundCard("sysdefault:CARD=vc4hdmi0", "vc4-hdmi-0, MAI PCM i2s-hifi-0")
USB_SPEAKER = SoundCard("sysdefault:CARD=UACDemoV10", "UACDemoV1.0, USB Audio")
SAMPLE_BYTES = 2


class Stream:
    def __init__(self, audio: "SoundCards", card: SoundCard, source: SoundSource) -> None:
        self.card = card
        self.source = source
        self._audio = audio

    def is_playing(self) -> bool:
        self._audio.pump()
        return self in self._audio.streams and not self._audio.has_dropped_out

    def close(self) -> None:
        if self in self._audio.streams:
            self._audio.pump()
            self._audio.streams.remove(self)


class SoundCards:
    """The emulated `Audio`. It pulls no samples until `record` is called, to save time."""

    def __init__(self, clock: Clock) -> None:
        self.usb_first = False
        self.streams: list[Stream] = []
        self.tape = bytearray()
        """Mono, signed 16 bits, from the call of `record`."""
        self._clock = clock
        self._plugged_in = True
        self._pumped: int | None = None
        self._speed = 1
        self._back_at = 0

    @property
    def has_dropped_out(self) -> bool:
        return self._clock.now() < self._back_at

    def cards(self) -> list[SoundCard]:
        cards = [HDMI, USB_SPEAKER] if self._plugged_in else [HDMI]
        return cards[::-1] if self.usb_first else cards

    def open(self, card: SoundCard, source: SoundSource) -> Stream:
        """Opens a stream. One to a card that is not there never plays."""
        stream = Stream(self, card, source)
        if card in self.cards():
            self.pump()
            self.streams.append(stream)
        return stream

    def plug_in(self, plugged_in: bool) -> None:
        self.pump()
        self._plugged_in = plugged_in
        self.streams = [stream for stream in self.streams if stream.card in self.cards()]

    def drop_out(self, duration: int) -> None:
        """Has the cards take no samples for a while, though they are still listed."""
        self.pump()
        self._back_at = self._clock.now() + duration

    def speed_up(self, times: int) -> None:
        """Has the cards take samples that many times as fast as they were asked to."""
        self.pump()
        self._speed = times
        if self._pumped is None and times != 1:  # The fault shows only in what is pulled.
            self.record()

    def stop(self) -> None:
        self.pump()
        self.streams.clear()

    def record(self) -> None:
        self.tape = bytearray()
        self._pumped = self._samples_so_far()

    def pump(self) -> None:
        """Plays every open stream up to now."""
        if self._pumped is None or (due := self._samples_so_far() - self._pumped) <= 0:
            return
        lost = min(max(self._back_at * SAMPLE_RATE // SECOND - self._pumped, 0), due)
        self._pumped += due
        played = {each.card: each.source((due - lost) * self._speed) for each in self.streams}
        heard = array("h", played.get(USB_SPEAKER, b""))[:: self._speed].tobytes()
        self.tape += heard.rjust(due * SAMPLE_BYTES, b"\0")

    def _samples_so_far(self) -> int:
        return self._clock.now() * SAMPLE_RATE // SECOND
