from random import Random

import pytest
from PIL import Image

from wolftable.hardware.events import Fault, Trouble

CHIPS = ["ssd1309", "ssd1306", "sh1106"]


def as_shown(image):
    return bytes(
        sum(bool(image.getpixel((x, 8 * page + row))) << row for row in range(8))
        for page in range(8)
        for x in range(128)
    )


def noise(seed):
    return Image.frombytes("1", (128, 64), Random(seed).randbytes(1024))


def draw(bench, image, label, **options):
    bench.hardware.draw(image, label, **options)
    bench.run(3, until=lambda: bench.hardware.drawn == label)
    assert bench.hardware.drawn == label
    assert bench.emulator.screen_pixels() == as_shown(image)


@pytest.mark.parametrize("chip", CHIPS)
def test_a_picture_is_called_drawn_once_it_is_on_the_glass(bench, chip):
    bench = bench(1, display=chip)
    draw(bench, noise(1), "noise")
    draw(bench, bench.picture(), "blank")
    for box in ((0, 0, 0, 0), (127, 63, 127, 63), (13, 5, 90, 20)):
        draw(bench, bench.picture(box), box, contrast=7)
    assert bench.emulator.screen.registers.contrast == 7


@pytest.mark.parametrize("chip", CHIPS)
def test_only_the_columns_that_changed_are_sent(bench, chip):
    bench, transfers = bench(1, display=chip), []
    draw(bench, bench.picture((0, 0, 127, 7)), "title")
    bench.emulator.listener = transfers.append
    draw(bench, bench.picture((0, 0, 127, 7), (60, 16, 63, 23)), "dot")
    assert [t.sent for t in transfers if t.bus == "screen" and t.sent[0]] == [b"\x40" + b"\xff" * 4]
    bench.hardware.draw(bench.picture((0, 0, 127, 7), (60, 16, 63, 23)), "the same")
    assert bench.hardware.drawn == "the same"


def test_a_picture_that_is_overtaken_is_never_called_drawn(bench):
    bench, labels = bench(1), set()
    draw(bench, noise(1), "first")
    bench.hardware.draw(noise(2), "overtaken")
    bench.run(0.008)
    bench.hardware.draw(noise(1), "back")
    bench.run(0.1, until=lambda: labels.add(bench.hardware.drawn))
    assert labels == {"first", "back"}
    assert bench.emulator.screen_pixels() == as_shown(noise(1))


@pytest.mark.parametrize("chip", CHIPS)
@pytest.mark.parametrize("byte", [1, 4, 100, 1000])
def test_a_transfer_that_breaks_off_is_made_good_without_fuss(bench, chip, byte):
    bench = bench(1, display=chip)
    draw(bench, noise(1), "before")
    bench.emulator.screen_bus.breaks_after = byte
    draw(bench, noise(2), "after")
    assert bench.log == []


def test_a_screen_that_lost_power_gets_its_picture_back(bench):
    bench = bench(1)
    draw(bench, noise(1), "still")
    bench.emulator.screen.lose_power()
    bench.run(1.2)
    assert bench.emulator.screen_pixels() == as_shown(noise(1))


def test_a_screen_at_the_other_address_that_needs_a_reset_pulse_works(bench):
    bench = bench(1, before=lambda emulator: emulator.strike(Fault.OLED_NO_RESET))
    bench.emulator.screen.address = 0x3D
    draw(bench, noise(1), "picture")
    assert bench.run_self_test().troubles == ()
    assert bench.emulator.screen_pixels() == as_shown(noise(1))


def test_a_missing_screen_is_named_and_tried_ever_less_often(bench):
    bench = bench(1, before=lambda emulator: emulator.strike(Fault.OLED_NO_ACK))
    for turn in range(100):
        bench.hardware.draw(noise(turn), turn)
        bench.run(0.1)
    assert bench.log == [Trouble(Fault.OLED_NO_ACK)]
    assert bench.hardware.drawn is None
    assert bench.emulator.traffic["screen"].transfers < 60
    bench.emulator.mend(Fault.OLED_NO_ACK)
    draw(bench, noise(1), "at last")
    assert bench.log[-1] == Trouble(Fault.OLED_NO_ACK, mended=True)
