"""The night's ambience and the table's few sounds, synthesised from noise and sine waves.

The ambience is built on a ring: filters work on the whole loop's spectrum, and whatever runs
past the end comes in again at the start. So it has no seam to hide.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import soundfile
from numpy.random import Generator
from numpy.typing import NDArray

from wolftable.hardware.board import SAMPLE_RATE

LOOP_SECONDS = 40
LOOP = LOOP_SECONDS * SAMPLE_RATE
AMBIENCE_RMS = 0.036
AMBIENCE_PEAK = 0.3
SOUND_PEAK = 0.45

Wave = NDArray[np.float64]


def render(folder: Path) -> None:
    sounds = {
        "ambience": ambience(np.random.default_rng(1)),
        "read": chime([(0, 84), (0.08, 91)], ring=0.3),
        "dawn": chime([(0, 67), (0.16, 72), (0.32, 76), (0.48, 79), (0.72, 84)], ring=1.2),
        "death": chime([(0, 57)], ring=2.4, partials=(1, 2, 2.4, 3.01, 4.02, 5.43, 6.8)),
        "win": chime(
            [(0, 72), (0.12, 76), (0.24, 79), (0.36, 84), (0.6, 79), (0.72, 76), (0.72, 84)],
            ring=1.1,
        ),
    }
    folder.mkdir(exist_ok=True)
    for name, wave in sounds.items():
        soundfile.write(folder / f"{name}.wav", wave, SAMPLE_RATE, "PCM_16")


def ambience(rng: Generator) -> Wave:
    layers = ((wind, 0.6), (leaves, 0.5), (rustles, 0.4), (embers, 0.4), (crickets, 0.25))
    night = sum((unit(layer(rng)) * level for layer, level in layers), np.zeros(LOOP))
    return AMBIENCE_PEAK * np.tanh(unit(night) * AMBIENCE_RMS / AMBIENCE_PEAK)


def wind(rng: Generator) -> Wave:
    """Three bands that swell apart from each other, so that the pitch seems to wander."""
    bands = ((110, 300), (300, 520), (520, 900))
    return sum((noise(rng, *band) * gusts(rng, 0.3, 0.45) for band in bands), np.zeros(LOOP))


def leaves(rng: Generator) -> Wave:
    """A hiss that never drops far: the floor under which small sounds are lost."""
    return (noise(rng, 800, 3000) + 0.8 * noise(rng, 3000, 9000)) * gusts(rng, 0.4, 0.2)


def rustles(rng: Generator) -> Wave:
    """Swishes as long as a card's slide and as high, so that a real one is one of many."""
    swells = np.zeros(LOOP)
    for start in moments(rng, per_second=1.5):
        place(swells, start, np.hanning(len(seconds(rng.uniform(0.15, 0.6)))) * rng.uniform(0.4, 1))
    return noise(rng, 1500, 7000) * swells * gusts(rng, 60, 0.35)


def embers(rng: Generator) -> Wave:
    """A fire's crackle. Many snaps come in pairs, as a button's press and release do."""
    fire = np.zeros(LOOP)
    time = seconds(0.04)
    for start in moments(rng, per_second=7):
        body = np.sin(2 * np.pi * rng.uniform(900, 5000) * time)
        snap = (body + 0.6 * rng.normal(size=len(time))) * np.exp(-time / rng.uniform(0.001, 0.005))
        snap *= rng.uniform(0.2, 1)
        place(fire, start, snap)
        if rng.random() < 0.4:
            place(fire, start + rng.uniform(0.06, 0.2), 0.6 * snap)
    return fire


def crickets(rng: Generator) -> Wave:
    field = np.zeros(LOOP)
    time = seconds(0.02)
    for pitch, chirps, level in ((4300, 73, 1.0), (4750, 94, 0.6), (3900, 51, 0.45)):
        pulse = np.sin(2 * np.pi * pitch * time) * np.hanning(len(time)) * level
        for chirp in np.linspace(0, LOOP_SECONDS, chirps, endpoint=False) + rng.random():
            start, effort = chirp + rng.normal(0, 0.02), rng.uniform(0.6, 1)
            for beat in range(rng.integers(3, 5)):
                place(field, start + 0.032 * beat, pulse * effort)
    return field


def chime(
    notes: Sequence[tuple[float, int]], ring: float, partials: Sequence[float] = (1, 2, 3, 4.2)
) -> Wave:
    """Bells, each struck at a time in seconds and at a MIDI pitch. High partials die first."""
    time = seconds(ring)
    wave = np.zeros(len(seconds(notes[-1][0] + ring)) + 1)
    shape = np.minimum(time / 0.004, 1) * (1 - time / ring)
    for start, note in notes:
        pitch = 440 * 2 ** ((note - 69) / 12)
        for rank, partial in enumerate(partials, start=1):
            tone = np.sin(2 * np.pi * pitch * partial * time) * np.exp(-(2 + rank) * time / ring)
            place(wave, start, tone * shape / rank)
    return wave * (SOUND_PEAK / float(np.abs(wave).max()))


def noise(rng: Generator, low: float, high: float) -> Wave:
    hertz = np.fft.rfftfreq(LOOP, 1 / SAMPLE_RATE)
    band = hertz**2 / (hertz**2 + low**2 + 1e-9) / np.sqrt(1 + (hertz / high) ** 6)
    return unit(np.fft.irfft(np.fft.rfft(rng.normal(size=LOOP)) * band))


def gusts(rng: Generator, hertz: float, depth: float) -> Wave:
    return 1 + depth * np.tanh(noise(rng, 0, hertz))


def moments(rng: Generator, per_second: float) -> Wave:
    """Uneven times, but never a long wait between two."""
    count = round(LOOP_SECONDS * per_second)
    return (np.arange(count) + rng.uniform(0, 2, count)) / per_second


def place(ring: Wave, start: float, wave: Wave) -> None:
    ring[(round(start * SAMPLE_RATE) + np.arange(len(wave))) % len(ring)] += wave


def seconds(length: float) -> Wave:
    return np.arange(round(length * SAMPLE_RATE)) / SAMPLE_RATE


def unit(wave: Wave) -> Wave:
    return wave / float(wave.std())
