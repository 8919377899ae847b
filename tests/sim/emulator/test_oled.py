from dataclasses import replace
from random import Random

import pytest
from luma.core.error import DeviceNotFoundError
from luma.core.interface.serial import i2c
from luma.oled import device
from PIL import Image, ImageChops, ImageOps

from support.bench import RegisterBench
from wolftable.hardware.events import Fault
from wolftable_wiring.build import full

PICTURE = Image.frombytes("1", (128, 64), Random(1).randbytes(1024))
DARK = bytes(1024)


def pages(image):
    turned = image.transpose(Image.Transpose.ROTATE_270).tobytes()
    return b"".join(turned[7 - page :: 8] for page in range(8))


def draw(bench, address=0x3C):
    panel = getattr(device, bench.emulator.build.display)(i2c(bench.board.i2c(1), address=address))
    panel.persist = True
    panel.cleanup = lambda: None
    panel.display(PICTURE)
    return panel


def bench_with(chip):
    return RegisterBench(replace(full(), display=chip))


def send(bench, control, *data):
    bench.board.i2c(1).write_i2c_block_data(0x3C, control, data)


@pytest.mark.parametrize(
    ("chip", "writes", "time"),
    [("ssd1309", 33, 24_825), ("ssd1306", 33, 24_825), ("sh1106", 40, 25_576)],
)
def test_luma_draws_on_each_chip_in_the_modelled_time(chip, writes, time):
    bench = bench_with(chip)
    emulator, panel = bench.emulator, draw(bench)
    assert emulator.screen_memory() == emulator.screen_pixels() == pages(PICTURE)
    before = emulator.traffic["screen"].transfers
    assert bench.time(lambda: panel.display(PICTURE)) == time
    assert emulator.traffic["screen"].transfers - before == writes


@pytest.mark.parametrize(
    ("command", "seen"),
    [
        ([0xAE], Image.new("1", (128, 64))),
        ([0xA5], Image.new("1", (128, 64), 1)),
        ([0xA7], ImageOps.invert(PICTURE)),
        ([0xA0], ImageOps.mirror(PICTURE)),
        ([0xC0], ImageOps.flip(PICTURE)),
        ([0xD3, 5], ImageChops.offset(PICTURE, 0, -5)),
        ([0x43], ImageChops.offset(PICTURE, 0, -3)),
        ([0xA8, 31], PICTURE.crop((0, 0, 128, 32)).crop((0, 0, 128, 64))),
    ],
    ids=["off", "all lit", "inverted", "mirrored", "flipped", "offset", "start line", "half"],
)
def test_commands_change_what_is_seen_and_leave_the_memory(bench, emulator, command, seen):
    draw(bench).command(*command)
    assert emulator.screen_pixels() == pages(seen)
    assert emulator.screen_memory() == pages(PICTURE)


def test_an_argument_may_come_in_a_later_write(bench, emulator):
    draw(bench)
    send(bench, 0x00, 0x81)
    send(bench, 0x00, 0xAE)
    assert (emulator.screen.registers.contrast, emulator.screen_pixels()) == (0xAE, pages(PICTURE))


def test_one_write_may_mix_commands_and_data(bench, emulator):
    send(bench, 0x80, 0xB1, 0x40, 7, 8)
    assert emulator.screen_memory()[128:131] == bytes([7, 8, 0])


@pytest.mark.parametrize(
    ("addressing", "rows"), [(0, [[5, 2], [3, 4]]), (1, [[5, 3], [2, 4]])], ids=["across", "down"]
)
def test_data_wraps_inside_its_window(bench, emulator, addressing, rows):
    send(bench, 0x00, 0x20, addressing, 0x21, 10, 11, 0x22, 2, 3)
    send(bench, 0x40, 1, 2, 3, 4, 5)
    memory = emulator.screen_memory()
    assert [list(memory[page * 128 + 10 :][:2]) for page in (2, 3)] == rows
    assert sum(memory) == 14


def test_page_addressing_wraps_within_the_page(bench, emulator):
    send(bench, 0x00, 0xB1, 0x0F, 0x17)
    send(bench, 0x40, 1, 2)
    assert emulator.screen_memory()[128:257] == bytes([2, *[0] * 126, 1, 0])


def test_an_sh1106_hides_two_columns_on_each_side():
    bench = bench_with("sh1106")
    for start in range(0, 150, 30):
        send(bench, 0x40, *range(start, start + 30))
    assert bench.emulator.screen_memory() == bytes(range(2, 130)).ljust(1024, b"\0")


@pytest.mark.parametrize(("chip", "lit"), [("ssd1306", False), ("ssd1309", True)])
def test_only_an_ssd1306_needs_its_charge_pump(chip, lit):
    bench = bench_with(chip)
    draw(bench).command(0x8D, 0x10)
    assert any(bench.emulator.screen_pixels()) == lit


def test_a_missed_acknowledge_leaves_half_a_frame(bench, emulator):
    panel = draw(bench)
    emulator.screen_bus.breaks_after = 6 + 100
    with pytest.raises(OSError, match="Remote I/O"):
        panel.clear()
    assert emulator.screen_memory() == DARK[:100] + pages(PICTURE)[100:]


def test_a_panel_that_lost_power_stays_dark_until_it_is_set_up_again(bench, emulator):
    panel = draw(bench)
    emulator.screen.lose_power()
    panel.display(PICTURE)
    assert emulator.screen_pixels() == DARK
    assert bench.board.i2c(1).read_byte_data(0x3C, 0) & 0x40
    draw(bench)
    assert emulator.screen_pixels() == pages(PICTURE)


def test_the_picture_outlives_the_program(bench, emulator):
    bench.drive("oled_reset", True)
    draw(bench)
    bench.board.close()
    assert emulator.screen_pixels() == pages(PICTURE)


def test_a_module_may_be_strapped_for_the_other_address(bench, emulator):
    emulator.screen.address = 0x3D
    draw(bench, 0x3D)
    assert emulator.screen_pixels() == pages(PICTURE)


@pytest.mark.parametrize("address", [0x3C, 0x3D])
def test_oled_no_ack(bench, emulator, address):
    emulator.strike(Fault.OLED_NO_ACK)
    with pytest.raises((DeviceNotFoundError, AttributeError)):  # The latter where errno is short.
        draw(bench, address)
    emulator.mend(Fault.OLED_NO_ACK)
    draw(bench)


def test_oled_no_reset(bench, emulator):
    emulator.strike(Fault.OLED_NO_RESET)
    for _ in ("at first", "after a power cut"):
        draw(bench)
        assert emulator.screen_pixels() == DARK
        bench.drive("oled_reset", False)
        bench.drive("oled_reset", True)
        draw(bench)
        assert emulator.screen_pixels() == pages(PICTURE)
        emulator.cut_power()
        bench.start()


def test_oled_wrong_chip_is_mostly_noise_on_an_sh1106(bench, emulator):
    emulator.strike(Fault.OLED_WRONG_CHIP)
    draw(bench).clear()
    assert sum(map(bool, emulator.screen_pixels())) > 800


def test_oled_wrong_chip_is_two_columns_out_on_an_ssd1309():
    bench = bench_with("sh1106")
    bench.emulator.strike(Fault.OLED_WRONG_CHIP)
    draw(bench)
    assert bench.emulator.screen_pixels()[2:] == pages(PICTURE)[:-2]
