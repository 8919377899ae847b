import math
import subprocess
import sys
from array import array
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from wolftable.core.clock import SECOND
from wolftable.hardware.board import SAMPLE_RATE
from wolftable.output.sound.library import samples
from wolftable.output.sound.mixer import VOLUMES, Mixer
from wolftable.output.voice.lines import Announcer, line
from wolftable.storage.settings.values import InputMode, Pace

ANNOUNCER = Announcer(Pace.NORMAL, InputMode.CARDS)
DUSK = ANNOUNCER.speech(line("night.dusk"))
DAWN = ANNOUNCER.speech(line("night.dawn"))


def loud(night=False):
    mixer = Mixer()
    mixer.volume = 10
    mixer.ambience(night)
    return mixer


def listen(mixer, seconds):
    return array("h", mixer.pull(round(seconds * SAMPLE_RATE)))


def loudness(sound):
    return math.hypot(*sound) / math.sqrt(len(sound))


def test_an_idle_table_is_silent():
    assert Mixer()(1001) == bytes(2002)


def test_each_clip_of_a_line_plays_at_its_time():
    mixer = loud()
    listen(mixer, 0.5)
    mixer.say(DUSK)
    heard = listen(mixer, DUSK.duration / SECOND)
    assert len(DUSK.clips) == 2
    for offset, clip in DUSK.clips:
        start = offset * SAMPLE_RATE // SECOND
        assert heard[start : start + len(samples(clip))] == samples(clip)
    assert not any(listen(mixer, 1))


def test_the_sound_is_the_same_however_it_is_pulled():
    whole, pieces = loud(night=True), loud(night=True)
    whole.say(DUSK)
    pieces.say(DUSK)
    sizes = [0, 1, 239, 1200, 7, 4801] * 8
    assert b"".join(map(pieces.pull, sizes)) == whole.pull(sum(sizes))


def test_two_threads_that_pull_share_the_samples_without_losing_any():
    shared, alone = loud(night=True), loud(night=True)
    with ThreadPoolExecutor(2) as threads:
        pulled = list(threads.map(shared.pull, [1000] * 60))
    assert sorted(pulled) == sorted(map(alone.pull, [1000] * 60))


def test_a_new_line_cuts_off_the_one_before():
    interrupted, calm = loud(), loud()
    interrupted.say(DUSK)
    listen(interrupted, 0.2)
    interrupted.say(DAWN)
    calm.say(DAWN)
    assert listen(interrupted, 3)[240:] == listen(calm, 3)[240:]


def test_a_hushed_line_fades_at_once_without_a_click():
    mixer = loud()
    mixer.say(DUSK)
    listen(mixer, 0.15)
    mixer.hush()
    heard = listen(mixer, 2)
    assert loudness(heard[:120]) > 2 * loudness(heard[120:240]) > 0
    assert not any(heard[240:])


def test_a_chime_and_the_voice_sound_together():
    mixer = loud()
    mixer.play("dawn")
    mixer.say(DAWN)
    both = zip(samples("dawn")[:12_000], samples(DAWN.clips[0][1]), strict=False)
    assert list(listen(mixer, 0.5)) == pytest.approx([a + b for a, b in both], rel=0.1)


def test_the_ambience_fades_in_and_out():
    mixer = loud(night=True)
    rising = [loudness(listen(mixer, 0.3)) for _ in range(5)]
    mixer.ambience(False)
    falling = [loudness(listen(mixer, 0.3)) for _ in range(6)]
    assert 0 < rising[0] < rising[-1] / 4
    assert falling[0] / 4 > falling[3] > falling[5] == 0


def test_the_ambience_loops_without_a_gap():
    mixer, loop = loud(night=True), samples("ambience")
    listen(mixer, 2)
    assert array("h", mixer.pull(len(loop))) == loop[2 * SAMPLE_RATE :] + loop[: 2 * SAMPLE_RATE]


def test_the_ambience_ducks_only_slightly_under_the_voice():
    speaking, quiet = loud(night=True), loud(night=True)
    speaking.say(SimpleNamespace(clips=[(5 * SECOND, DAWN.clips[0][1])]))
    ducked, full = (loudness(listen(mixer, 3)[2 * SAMPLE_RATE :]) for mixer in (speaking, quiet))
    assert 0.75 < ducked / full < 0.95


def test_each_volume_is_louder_than_the_last():
    levels = []
    for volume in VOLUMES:
        mixer = Mixer()
        mixer.volume = volume
        mixer.say(DAWN)
        levels.append(loudness(listen(mixer, 0.5)))
    assert levels[0] > 100
    assert levels[1:] == pytest.approx([1.41 * level for level in levels[:-1]], rel=0.02)


def test_layers_that_all_peak_together_do_not_clip(monkeypatch):
    swell = array("h", range(-32_000, 32_000, 100))
    monkeypatch.setattr("wolftable.output.sound.mixer.samples", lambda name: swell)
    mixer = loud(night=True)
    mixer.say(DAWN)
    mixer.play("win")
    heard = array("h", mixer.pull(len(swell)))
    assert 30_000 < max(map(abs, heard)) <= 32_000
    assert list(heard) == sorted(heard)


def test_a_wrong_volume_or_sound_is_refused_where_it_is_asked_for():
    mixer = Mixer()
    for volume in (0, 11, 2.5):
        with pytest.raises(ValueError, match="1 to 10"):
            mixer.volume = volume
    with pytest.raises(KeyError):
        mixer.play("howl")


def test_nothing_is_decoded_until_somebody_listens():
    story = """
import sys, types
from wolftable.output.sound.mixer import Mixer
mixer = Mixer()
mixer.say(types.SimpleNamespace(clips=[(0, "dawn")]))
mixer.play("win")
mixer.ambience(True)
assert "miniaudio" not in sys.modules
mixer.pull(1)
assert "miniaudio" in sys.modules
"""
    subprocess.run([sys.executable, "-c", story], check=True)
