"""The Pi's sound cards, and a tape of what the USB speaker plays."""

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
        return self in self._audio.streams

    def close(self) -> None:
        if self.is_playing():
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
        self._pumped += due
        played = {stream.card: stream.source(due) for stream in self.streams}
        self.tape += played.get(USB_SPEAKER, b"").ljust(due * SAMPLE_BYTES, b"\0")

    def _samples_so_far(self) -> int:
        return self._clock.now() * SAMPLE_RATE // SECOND
