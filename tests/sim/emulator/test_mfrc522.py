import pytest

from support.bench import (
    COM_IRQ,
    COMMAND,
    DIV_IRQ,
    ERROR,
    FIFO,
    FRAMING,
    LEVEL,
    PRESCALER,
    RELOAD,
    STICKER,
    T_MODE,
    TX_ASK,
    TX_CONTROL,
    VERSION,
    RegisterBench,
)
from wolftable.sim.emulator.mfrc522 import Lockup
from wolftable_wiring.build import starter

TIMER_IRQ, RX_IRQ, TX_IRQ = 0x01, 0x20, 0x40


def moment_of(bench, irq):
    """How long from now the flag takes to rise, asking the chip directly so that it is free."""
    chip, began = bench.emulator.readers[1].chip, bench.clock.now()
    for wait in range(20_000):
        data = [0x80 | COM_IRQ << 1, 0]
        chip.transfer(data, began + wait)
        if data[1] & irq:
            return wait
    return None


def test_a_soft_reset_restores_the_datasheets_values_and_drops_the_field(bench, emulator):
    bench.cycle_field()
    bench.write(COMMAND, 0x0F)
    registers = [COMMAND, COM_IRQ, 0x11, TX_CONTROL, TX_ASK, 0x24, 0x26, PRESCALER, VERSION]
    assert bench.read_many(registers).hex(" ") == "20 14 3f 80 00 26 48 00 92"
    assert emulator.fields_on == frozenset()


def test_a_write_during_a_reset_is_lost(bench, emulator):
    emulator.host.spi_call, bench.spi.max_speed_hz = 10, 1_000_000
    bench.write(COMMAND, 0x0F)
    bench.write(RELOAD, 7)
    bench.write(PRESCALER, 7)
    assert list(bench.read_many([RELOAD, PRESCALER])) == [0, 7]


def test_a_burst_write_fills_one_register_and_a_burst_read_lags_by_a_byte(bench):
    bench.write(FIFO, 1, 2, 3)
    assert bench.spi.xfer2([0x94, 0x92, 0x92, 0x94, 0]) == [0, 3, 1, 2, 1]
    bench.write(RELOAD, 5, 6, 7)
    assert bench.read(RELOAD) == 7


def test_the_fifo_overflows_past_64_bytes_until_it_is_flushed(bench):
    bench.write(FIFO, *range(65))
    assert list(bench.read_many([LEVEL, ERROR])) == [64, 0x10]
    bench.write(LEVEL, 0x80)
    assert list(bench.read_many([LEVEL, ERROR])) == [0, 0]


def test_the_top_bit_chooses_between_setting_and_clearing_flags(bench):
    bench.write(COM_IRQ, 0x80 | 0x21)
    assert bench.read(COM_IRQ) == 0x35
    bench.write(COM_IRQ, 0x11)
    assert bench.read(COM_IRQ) == 0x24


def test_the_version_cannot_be_written(bench):
    bench.write(VERSION, 0x55)
    assert bench.read(VERSION) == 0x92


@pytest.mark.parametrize(("command", "framing"), [(0x00, 0x87), (0x0C, 0x07)])
def test_sending_takes_both_transceive_and_start_send(bench, command, framing):
    bench.write(FIFO, 0x52)
    bench.write(COMMAND, command)
    bench.write(FRAMING, framing)
    bench.wait(2000)
    assert bench.read(LEVEL) == 1
    assert not bench.read(COM_IRQ) & TX_IRQ


@pytest.mark.parametrize(
    ("register", "value"),
    [(TX_CONTROL, 0x80), (TX_ASK, 0x00), (0x12, 0x10)],
    ids=["no field", "shallow modulation", "212 kbit/s"],
)
def test_a_tag_hears_nothing_from_a_chip_that_is_set_up_wrongly(bench, emulator, register, value):
    emulator.put(1, STICKER)
    bench.cycle_field()
    bench.write(register, value)
    assert bench.wake() is None
    assert bench.read(COM_IRQ) & TIMER_IRQ


def test_powering_down_drops_the_field(bench, emulator):
    bench.cycle_field()
    bench.write(COMMAND, 0x10)
    assert not emulator.fields_on
    bench.write(COMMAND, 0x00)
    assert emulator.fields_on == {1}


@pytest.mark.parametrize(
    ("mode", "prescaler", "reload", "timeout"), [(0x80, 0xA9, 19, 500), (0x8D, 0x3E, 30, 15_502)]
)
def test_the_timer_runs_from_the_end_of_sending(bench, mode, prescaler, reload, timeout):
    for register, value in {T_MODE: mode, PRESCALER: prescaler, RELOAD: reload}.items():
        bench.write(register, value)
    bench.send(b"\x52", 7)
    assert moment_of(bench, TIMER_IRQ) == 94 + timeout


def test_the_timer_can_be_started_and_stopped_by_hand(bench):
    bench.write(0x0C, 0x40)
    bench.write(0x0C, 0x80)
    bench.wait(1000)
    assert not bench.read(COM_IRQ) & TIMER_IRQ
    bench.write(0x0C, 0x40)
    assert moment_of(bench, TIMER_IRQ) == 500


def test_a_reply_arrives_after_its_air_time_and_stops_the_timer(bench, emulator):
    emulator.put(1, STICKER)
    bench.cycle_field()
    bench.send(b"\x52", 7)
    assert moment_of(bench, RX_IRQ) == 94 + 91 + 189
    bench.wait(2000)
    bench.send(b"\x93\x20")
    assert moment_of(bench, RX_IRQ) == 198 + 91 + 444
    bench.wait(2000)
    assert bench.read(COM_IRQ) == TX_IRQ | RX_IRQ


def test_a_frame_waits_for_the_gap_after_a_reply(bench, emulator):
    emulator.put(1, STICKER)
    bench.cycle_field()
    bench.send(b"\x52", 7)
    bench.wait(374)
    emulator.host.spi_call, bench.spi.max_speed_hz = 0, 10_000_000
    sending = bench.time(lambda: bench.send(b"\x93\x20"))
    assert sending + moment_of(bench, TX_IRQ) == 87 + 198


def test_going_idle_abandons_the_reply(bench, emulator):
    emulator.put(1, STICKER)
    bench.cycle_field()
    bench.send(b"\x52", 7)
    bench.write(COMMAND, 0x00)
    assert bench.collect() is None


@pytest.mark.parametrize(("data", "crc"), [("0000", "a01e"), ("1234", "26cf")])
def test_the_coprocessor_gives_the_standards_examples(bench, data, crc):
    bench.write(0x11, 0x3D)
    bench.write(FIFO, *bytes.fromhex(data))
    bench.write(COMMAND, 0x03)
    assert bench.read(DIV_IRQ) & 0x04
    assert bench.read_many([0x22, 0x21]).hex() == crc


def test_the_chip_can_add_and_check_crcs_itself(bench, emulator):
    emulator.put(1, STICKER)
    bench.cycle_field()
    bench.wake()
    part = bench.ask(b"\x93\x20")
    bench.write(0x12, 0x80)
    bench.write(0x13, 0x80)
    assert bench.ask(b"\x93\x70" + part) == b"\x04"
    bench.write(0x12, 0x00)
    bench.ask(b"\x95\x20")
    assert bench.read(ERROR) == 0x04


def test_a_soft_reset_clears_a_soft_lockup(bench, emulator):
    emulator.put(1, STICKER)
    emulator.readers[1].chip.lockup = Lockup.SOFT
    assert bench.read_uid() is None
    bench.write(COMMAND, 0x0F)
    bench.set_up()
    assert bench.read_uid() == STICKER


def test_the_starters_reader_is_held_in_reset_while_its_pin_is_low():
    bench = RegisterBench(starter())
    bench.emulator.put(0, STICKER)
    assert bench.read_uid() == STICKER
    bench.drive("reader_on", False)
    assert (bench.read(VERSION), bench.emulator.fields_on) == (0, frozenset())
    bench.drive("reader_on", True)
    assert bench.read(VERSION) == 0
    bench.wait(50_000)
    assert list(bench.read_many([VERSION, PRESCALER])) == [0x92, 0]
