"""The sounds that ship with the table: the voice's clips, the ambience and a few chimes."""

from array import array
from functools import cache, lru_cache
from pathlib import Path

from wolftable.hardware.board import SAMPLE_RATE

CLIPS = Path(__file__).with_name("clips")
SOUNDS = Path(__file__).with_name("sounds")
AMBIENCE = "ambience"

_MIME = {".mp3": "audio/mpeg", ".wav": "audio/wav"}


def has_sound(name: str) -> bool:
    return name in _files()


def sound_file(name: str) -> tuple[bytes, str]:
    """The file and its MIME type. Raises `KeyError` if no sound has that name."""
    path = _files()[name]
    return path.read_bytes(), _MIME[path.suffix]


@lru_cache(maxsize=64)
def samples(name: str) -> "array[int]":
    """Mono, signed 16 bits. Shared, so not to be changed."""
    import miniaudio  # Slow to import, and most emulated games never play a sample.

    decoded = miniaudio.decode(sound_file(name)[0], nchannels=1, sample_rate=SAMPLE_RATE)
    return array("h", decoded.samples)


@cache
def _files() -> dict[str, Path]:
    return {path.stem: path for path in (*CLIPS.glob("*.mp3"), *SOUNDS.glob("*.wav"))}
