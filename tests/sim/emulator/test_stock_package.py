"""The unmodified `mfrc522` package works on the emulator, and shows its known defects there."""

import sys

import pytest

from support.bench import CLASSIC, STICKER
from support.stock_reader import StockReaders
from wolftable.sim.emulator import Emulator
from wolftable_wiring.build import full, starter

pytestmark = pytest.mark.filterwarnings("ignore:Bitwise inversion:DeprecationWarning")


def stock_reader_with(*uids):
    emulator = Emulator(starter())
    for uid in uids:
        emulator.put(0, uid)
    return emulator, StockReaders(emulator)


def test_it_reads_and_selects_a_classic_card():
    _, stock = stock_reader_with(CLASSIC)
    uid_and_bcc = stock.poll()
    assert uid_and_bcc == CLASSIC + b"\x22"
    assert stock.select().MFRC522_SelectTag(list(uid_and_bcc)) == 0x08


def test_an_empty_poll_takes_2013_transfers():
    emulator, stock = stock_reader_with()
    transfers, began = emulator.traffic["spi"].transfers, emulator.clock.now()
    assert stock.poll() is None
    assert emulator.traffic["spi"].transfers - transfers == 2013
    assert emulator.clock.now() - began == 2013 * 56


def test_two_different_stickers_read_alike():
    uids = (STICKER, STICKER[:3] + b"1234")
    assert {stock_reader_with(uid)[1].poll().hex() for uid in uids} == {"8804a1b29f"}


def test_a_resting_card_is_missed_on_every_other_poll():
    _, stock = stock_reader_with(STICKER)
    assert [bool(stock.poll()) for _ in range(4)] == [True, False, True, False]


@pytest.mark.parametrize(("hz", "milliseconds"), [(250_000, [87, 3350]), (1_000_000, [55, 1804])])
def test_a_sweep_of_16_pods_takes_the_modelled_time_with_every_field_on(hz, milliseconds):
    emulator = Emulator(full())
    for pod in emulator.readers:
        emulator.put(pod, STICKER[:6] + bytes([pod]))
    stock, times = StockReaders(emulator, hz), []
    for _ in milliseconds:
        began = emulator.clock.now()
        stock.sweep()
        times.append(round((emulator.clock.now() - began) / 1000))
    assert times == milliseconds
    assert len(emulator.fields_on) == 16


def test_no_stand_in_is_left_for_gpiozero_to_adopt():
    stock_reader_with()
    assert not {"RPi", "RPi.GPIO"} & sys.modules.keys()
    assert "spidev" not in sys.modules or sys.modules["spidev"].__spec__  # luma imports a real one.
