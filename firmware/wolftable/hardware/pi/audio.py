"""The Pi's sound cards, through ALSA and miniaudio."""

import logging
import re
import threading
from collections.abc import Generator
from pathlib import Path

from wolftable.core.clock import SECOND, Clock, WallClock
from wolftable.hardware.board import SAMPLE_RATE, SoundCard, SoundSource
from wolftable.hardware.pi.devices import read_status
from wolftable.hardware.pi.levels import turn_up

_log = logging.getLogger(__name__)

_CARD = re.compile(r"^ *\d+ \[(\S+) *\]: (.+)$", re.MULTILINE)
_PERIOD_MS = 50
_STALLED_AFTER = SECOND
_SETTLING_SECONDS = 5
"""How long after a card has appeared the system may still put its stored levels back."""


class AlsaAudio:
    def __init__(
        self, asound: Path = Path("/proc/asound"), backend: str = "ALSA", clock: Clock | None = None
    ) -> None:
        self._asound = asound
        self._backend = backend
        self._clock = clock or WallClock()

    def cards(self) -> list[SoundCard]:
        """The cards that can play, which leaves out a USB microphone."""
        listed = _CARD.findall(read_status(self._asound / "cards"))
        cards = [SoundCard(name, description.strip()) for name, description in listed]
        return [card for card in cards if self._status(card).exists()]

    def open(self, card: SoundCard, source: SoundSource) -> "AlsaStream":
        return AlsaStream(card, source, self._status(card), self._backend, self._clock)

    def _status(self, card: SoundCard) -> Path:
        return self._asound / card.name / "pcm0p" / "sub0" / "status"


class AlsaStream:
    """Playback on one card. Its own thread opens and closes the device, since either can hang."""

    def __init__(
        self, card: SoundCard, source: SoundSource, status: Path, backend: str, clock: Clock
    ) -> None:
        self._source = source
        self._status = status
        self._clock = clock
        self._last_pull: int | None = None
        self._closed = threading.Event()
        self.thread = threading.Thread(
            target=self._play, args=(card, backend), name="speaker", daemon=True
        )
        self.thread.start()

    def is_playing(self) -> bool:
        if self._last_pull is None or self._closed.is_set():
            return False
        # A card that was unplugged and put back is still pulled for, but ALSA says "closed".
        is_open = read_status(self._status).startswith("state:")
        return is_open and self._clock.now() - self._last_pull < _STALLED_AFTER

    def close(self) -> None:
        self._closed.set()

    def _play(self, card: SoundCard, backend: str) -> None:
        import miniaudio

        device_id = miniaudio.ffi.new("ma_device_id *")
        alsa_name = f"plughw:CARD={card.name},DEV=0\0".encode()
        miniaudio.ffi.memmove(device_id, alsa_name, len(alsa_name))
        feed = self._feed()
        next(feed)
        try:
            with miniaudio.PlaybackDevice(
                nchannels=1,
                sample_rate=SAMPLE_RATE,
                buffersize_msec=_PERIOD_MS,
                device_id=device_id,
                backends=[miniaudio.Backend[backend]],  # Or it may fall back to silence.
            ) as device:
                device.start(feed)
                turn_up(card)
                if not self._closed.wait(_SETTLING_SECONDS):
                    turn_up(card)
                self._closed.wait()
        except miniaudio.MiniaudioError as error:
            _log.warning("The sound card %s would not open: %s", card.name, error)

    def _feed(self) -> Generator[bytes, int, None]:
        count = yield b""
        # A closed stream whose device hangs on must not take samples from the next one.
        while not self._closed.is_set():
            samples = self._source(count)
            self._last_pull = self._clock.now()
            count = yield samples
