"""miniaudio's null backend stands in for the card, and a folder for /proc/asound."""

import threading

import pytest

from wolftable.core.clock import SECOND, VirtualClock
from wolftable.hardware.board import SoundCard
from wolftable.hardware.pi.audio import AlsaAudio

CARDS = """\
 0 [vc4hdmi0       ]: vc4-hdmi - vc4-hdmi-0
                      vc4-hdmi-0
 1 [Microphone     ]: USB-Audio - USB Microphone
                      Generic USB Microphone at usb-0000:01:00.0-1.2, full speed
10 [UACDemoV10     ]: USB-Audio - UACDemoV1.0
                      Jieli Technology UACDemoV1.0 at usb-0000:01:00.0-1.3, full speed
"""
SPEAKER = SoundCard("UACDemoV10", "USB-Audio - UACDemoV1.0")
PATIENCE = 20


def set_status(asound, card, status):
    folder = asound / card / "pcm0p" / "sub0"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "status").write_text(status)


class Source:
    def __init__(self):
        self.pulls = 0
        self.is_flowing = threading.Event()
        self.may_answer = threading.Event()

    def __call__(self, count):
        self.pulls += 1
        if self.pulls == 2:  # Held here, so that the test decides when time passes.
            self.is_flowing.set()
            self.may_answer.wait(PATIENCE)
        return bytes(2 * count)


@pytest.fixture(autouse=True)
def _no_amixer(monkeypatch, tmp_path):
    """The real one might turn up the speaker of whoever runs the tests."""
    monkeypatch.setenv("PATH", str(tmp_path))


@pytest.fixture
def asound(tmp_path):
    (tmp_path / "cards").write_text(CARDS)
    set_status(tmp_path, "vc4hdmi0", "closed\n")
    set_status(tmp_path, SPEAKER.name, "state: RUNNING\n")
    return tmp_path


@pytest.fixture
def clock():
    return VirtualClock()


@pytest.fixture
def source():
    return Source()


@pytest.fixture
def stream(asound, clock, source):
    stream = AlsaAudio(asound, "NULL", clock).open(SPEAKER, source)
    assert source.is_flowing.wait(PATIENCE)
    yield stream
    stream.close()
    source.may_answer.set()
    stream.thread.join(PATIENCE)


def test_cards_that_can_play_are_listed_by_name(asound):
    assert AlsaAudio(asound).cards() == [SoundCard("vc4hdmi0", "vc4-hdmi - vc4-hdmi-0"), SPEAKER]


def test_a_computer_without_sound_has_no_cards(tmp_path):
    assert AlsaAudio(tmp_path / "nowhere").cards() == []


def test_a_stream_plays_until_its_pulls_stall(stream, clock):
    assert stream.is_playing()
    clock.time += 2 * SECOND
    assert not stream.is_playing()


def test_a_card_that_was_unplugged_and_put_back_is_not_playing(stream, asound):
    set_status(asound, SPEAKER.name, "closed\n")
    assert not stream.is_playing()


def test_closing_does_not_wait_for_a_device_that_hangs(stream, source):
    stream.close()
    assert stream.thread.is_alive()
    assert not stream.is_playing()
    source.may_answer.set()
    stream.thread.join(PATIENCE)
    assert not stream.thread.is_alive()
    assert source.pulls == 2


def test_a_card_that_will_not_open_is_logged_and_never_plays_into_the_void(asound, source, caplog):
    stream = AlsaAudio(asound, "SNDIO").open(SPEAKER, source)  # OpenBSD's, so absent here.
    stream.thread.join(PATIENCE)
    assert not stream.is_playing()
    assert source.pulls == 0
    assert "UACDemoV10 would not open" in caplog.text
