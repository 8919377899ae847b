"""The voice, a chime and the ambience, mixed into one endless stream."""

import math
import threading
from array import array
from collections import deque
from collections.abc import Iterable, Sequence
from operator import add

from wolftable.core.clock import SECOND
from wolftable.hardware.board import SAMPLE_RATE
from wolftable.output.sound.library import AMBIENCE, has_sound, samples
from wolftable.output.voice.lines import Speech

VOLUMES = range(1, 11)

_BLOCK = SAMPLE_RATE // 100  # Mixed 10 ms at a time, so the sound is the same however it is pulled.
_SILENCE = array("h", bytes(2 * _BLOCK))
_DECIBELS_A_STEP = 3
_DUCKED = 0.8
_FADE = 1 / 120  # The most that the ambience's level changes in a block.
_KNEE = 28_000
_CEILING = 32_000


class _Track:
    """Sounds in a row, each decoded only when its turn comes."""

    def __init__(self, cues: Iterable[tuple[int, str]] = ()) -> None:
        self._cues = deque(cues)
        self._decoded = array("h")
        self._position = 0

    @property
    def is_over(self) -> bool:
        return not self._cues and self._position >= len(self._decoded)

    def next_block(self) -> Sequence[int]:
        start = self._position
        self._position += _BLOCK
        while self._cues and self._cues[0][0] * SAMPLE_RATE // SECOND < self._position:
            offset, name = self._cues.popleft()
            gap = offset * SAMPLE_RATE // SECOND - len(self._decoded)
            self._decoded.frombytes(bytes(2 * max(gap, 0)))
            self._decoded.extend(samples(name))
        block = self._decoded[start : self._position]
        return block + _SILENCE[len(block) :]


class _Channel:
    """Plays one track at a time. Any thread may set `wanted`; the rest is the pulling thread's."""

    def __init__(self) -> None:
        self.wanted = self._playing = _Track()

    def next_block(self) -> Sequence[int]:
        """`_SILENCE` itself, when nothing is playing."""
        before, self._playing = self._playing, self.wanted
        block = _SILENCE if self._playing.is_over else self._playing.next_block()
        if before is self._playing or before.is_over:
            return block
        # A sound that is cut off fades within the block, or it would click.
        pairs = enumerate(zip(block, before.next_block(), strict=True))
        return [new + old * (_BLOCK - at) // _BLOCK for at, (new, old) in pairs]


class Mixer:
    """A `SoundSource`. The table's calls only note a wish, so they never wait for the mixing."""

    def __init__(self) -> None:
        self._voice = _Channel()
        self._chime = _Channel()
        self._is_night = False
        self._volume = 7
        self._pulling = threading.Lock()
        self._night_level = 0.0
        self._night_position = 0
        self._mixed = bytearray()

    def say(self, speech: Speech) -> None:
        """Starts now, and cuts off the line before."""
        self._voice.wanted = _Track(speech.clips)

    def hush(self) -> None:
        self._voice.wanted = _Track()

    def play(self, sound: str) -> None:
        if not has_sound(sound):
            raise KeyError(sound)
        self._chime.wanted = _Track([(0, sound)])

    def ambience(self, on: bool) -> None:
        self._is_night = on

    @property
    def volume(self) -> int:
        return self._volume

    @volume.setter
    def volume(self, volume: int) -> None:
        if volume not in VOLUMES:
            raise ValueError(f"The volume is a whole number from 1 to 10, not {volume!r}.")
        self._volume = volume

    def pull(self, count: int) -> bytes:
        with self._pulling:
            while len(self._mixed) < 2 * count:
                self._mixed += self._next_block().tobytes()
            pulled = bytes(self._mixed[: 2 * count])
            del self._mixed[: 2 * count]
            return pulled

    __call__ = pull

    def _next_block(self) -> "array[int]":
        voice, chime = self._voice.next_block(), self._chime.next_block()
        night = self._next_ambience(ducked=voice is not _SILENCE)
        if voice is chime is night is _SILENCE:
            return _SILENCE
        gain = 10 ** ((self._volume - VOLUMES[-1]) * _DECIBELS_A_STEP / 20)
        night_gain = self._night_level * gain
        if chime is not _SILENCE:
            voice = [*map(add, voice, chime)]
        if voice is _SILENCE:  # Much of the night, and the ambience alone cannot clip.
            return array("h", [int(n * night_gain) for n in night])
        mix = [int(v * gain + n * night_gain) for v, n in zip(voice, night, strict=True)]
        return array("h", mix if max(mix) <= _KNEE and min(mix) >= -_KNEE else map(_limited, mix))

    def _next_ambience(self, ducked: bool) -> Sequence[int]:
        target = (_DUCKED if ducked else 1.0) if self._is_night else 0.0
        self._night_level = min(max(target, self._night_level - _FADE), self._night_level + _FADE)
        if not self._night_level:
            return _SILENCE
        loop, start = samples(AMBIENCE), self._night_position
        self._night_position = (start + _BLOCK) % len(loop)
        block = loop[start : start + _BLOCK]
        return block + loop[: _BLOCK - len(block)]


def _limited(sample: int) -> int:
    """Rounds off the rare moment at full volume when every layer peaks at once."""
    if abs(sample) <= _KNEE:
        return sample
    room = _CEILING - _KNEE
    return int(math.copysign(_KNEE + room * math.tanh((abs(sample) - _KNEE) / room), sample))
