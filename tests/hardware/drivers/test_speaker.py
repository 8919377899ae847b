import pytest

from wolftable.core.clock import NEVER, SECOND, VirtualClock
from wolftable.hardware.board import SAMPLE_RATE, SoundCard
from wolftable.hardware.drivers.speaker import Speaker, find_card
from wolftable.hardware.events import Fault, Trouble
from wolftable.sim.emulator.audio import HDMI, USB_SPEAKER, SoundCards, Stream

MISSING = Trouble(Fault.NO_SPEAKER)
MENDED = Trouble(Fault.NO_SPEAKER, mended=True)
HUM = b"\1\0"


class Cards(SoundCards):
    is_busy = False
    openings = 0

    def open(self, card, source):
        self.openings += 1
        return Stream(self, card, source) if self.is_busy else super().open(card, source)


class Room:
    def __init__(self):
        self.clock = VirtualClock()
        self.cards = Cards(self.clock)
        self.speaker = Speaker(self.cards, self.clock, lambda count: HUM * count, "")

    def wait(self, seconds):
        """Returns what was sensed meanwhile."""
        until = self.clock.now() + seconds * SECOND
        while self.clock.now() < until:
            self.clock.sleep_until(min(self.speaker.work(), until))
        return self.speaker.sensed()

    def hears_the_table(self):
        self.cards.record()
        self.wait(1)
        self.cards.pump()
        return self.cards.tape == HUM * SAMPLE_RATE


@pytest.fixture
def room():
    return Room()


@pytest.mark.parametrize("usb_first", [False, True])
def test_one_stream_stays_open_on_the_usb_speaker_whatever_its_number(room, usb_first):
    room.cards.usb_first = usb_first
    assert room.wait(60) == []
    assert room.hears_the_table()
    assert room.cards.openings == 1


def test_an_unplugged_speaker_is_reported_once_and_plays_again_when_it_is_back(room):
    room.wait(2)
    room.cards.plug_in(False)
    assert room.wait(1) == [MISSING]
    assert room.wait(30) == []
    assert room.cards.streams == []
    room.cards.plug_in(True)
    assert room.wait(2) == [MENDED]
    assert room.hears_the_table()


def test_a_table_that_starts_with_no_speaker_says_so_at_once(room):
    room.cards.plug_in(False)
    room.speaker.work()
    assert room.speaker.sensed() == [MISSING]


def test_a_stalled_stream_is_opened_again_without_fuss(room):
    room.wait(2)
    room.cards.stop()
    assert room.wait(2) == []
    assert room.hears_the_table()


def test_a_card_that_will_not_play_is_missing_until_it_does(room):
    room.cards.is_busy = True
    assert room.wait(2) == []
    assert room.wait(30) == [MISSING]
    room.cards.is_busy = False
    assert room.wait(5) == [MENDED]
    assert room.hears_the_table()


def test_a_closed_speaker_stays_closed(room):
    room.wait(2)
    room.speaker.close()
    assert room.wait(5) == []
    assert room.cards.streams == []
    assert room.speaker.work() == NEVER


JACK = SoundCard("Headphones", "bcm2835 Headphones")
SECOND_USB = SoundCard("Device_1", "USB-Audio - USB2.0 Device")
THIRD_USB = SoundCard("Device", "USB-Audio - USB2.0 Device")


@pytest.mark.parametrize(
    ("name", "card"),
    [
        ("", USB_SPEAKER),
        (" headPHONES ", JACK),
        ("Device", THIRD_USB),
        ("usb2.0", SECOND_USB),
        ("hdmi", HDMI),
        ("PCM", None),
        ("1", None),
        ("Gramophone", None),
    ],
)
def test_the_card_is_found_by_name_and_hdmi_only_when_asked_for(name, card):
    assert find_card([HDMI, JACK, USB_SPEAKER, SECOND_USB, THIRD_USB], name) == card
