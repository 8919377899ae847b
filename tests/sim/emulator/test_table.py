"""The table as a whole: its wiring, its costs, its power and its sound."""

from dataclasses import replace
from random import Random

import pytest
from gpiozero import OutputDevice

from support.bench import PRESCALER, RELOAD, STICKER, TX_CONTROL, VERSION, RegisterBench
from wolftable.core.errors import TableError
from wolftable.hardware.events import Fault
from wolftable.sim.emulator import Emulator, PowerCut, Transfer
from wolftable.sim.emulator.audio import HDMI, USB_SPEAKER
from wolftable.sim.emulator.traffic import BusTotals
from wolftable_wiring.build import full, starter


class HandClock:
    """Not a `VirtualClock`, so the emulator treats it as it does real time."""

    time = 0

    def now(self):
        return self.time

    def sleep_until(self, moment):
        self.time = max(self.time, moment)


def hum(samples):
    return b"\x01\x02" * samples


@pytest.mark.parametrize(("hz", "time"), [(250_000, 40 + 64), (1_000_000, 40 + 16)])
def test_an_spi_call_costs_40_microseconds_and_its_clock_periods(bench, hz, time):
    bench.spi.max_speed_hz = hz
    assert bench.time(lambda: bench.read(VERSION)) == time


def test_a_new_address_costs_50_microseconds_however_many_lines_change(bench):
    def visit(pod):
        return bench.time(lambda: (bench.select(pod), bench.read(VERSION))) - 104

    assert [visit(16), visit(16), visit(15)] == [50, 0, 50]
    bench.is_down(16)
    assert bench.time(lambda: [bench.is_down(pod) for pod in range(1, 17)]) == 800


def test_a_slow_host_pays_more(bench):
    bench.emulator.host.spi_call = 100
    assert bench.time(lambda: bench.read(VERSION)) == 164


def test_on_a_real_clock_work_is_free_but_replies_still_take_their_time():
    bench = RegisterBench(clock=HandClock())
    bench.emulator.put(1, STICKER)
    bench.cycle_field()
    assert bench.time(lambda: bench.send(b"\x52", 7)) == 0
    assert not bench.read(0x04)
    assert bench.collect() == b"\x44\x00"


def test_like_spidev_a_transfer_overwrites_the_list_that_it_is_given(bench):
    request = [0xEE, 0]
    bench.spi.xfer2(request)
    assert request == [0, 0x92]


def test_a_listener_hears_every_transfer(bench, emulator):
    heard, began = [], bench.clock.now()
    emulator.listener = heard.append
    bench.read(VERSION)
    bench.board.i2c(3).read_byte_data(0x41, 0)
    with pytest.raises(OSError, match="Remote I/O"):
        bench.board.i2c(3).write_i2c_block_data(0x43, 1, [2])
    assert heard == [
        Transfer(began + 104, "spi", 1, b"\xee\0", b"\0\x92"),
        Transfer(began + 494, "lamps", 0x41, b"\0", b"\x11"),
        Transfer(began + 604, "lamps", 0x43, b"\1\2", b"", failed=True),
    ]
    assert emulator.traffic["lamps"] == BusTotals(transfers=2, bytes=5)


def test_each_pod_has_its_own_chip_and_an_empty_socket_reads_zero():
    bench = RegisterBench(full(3))
    for pod in (1, 2, 3, 4):
        bench.select(pod)
        bench.write(RELOAD, pod)
    assert [bench.select(pod) or bench.read(RELOAD) for pod in (1, 2, 3, 4)] == [1, 2, 3, 0]
    assert not bench.is_down(4)


def test_a_disabled_multiplexer_reaches_no_pod(bench):
    bench.drive("reader_enable", True)
    assert bench.read(VERSION) == 0


@pytest.mark.parametrize(("disabled", "written"), [(True, [4]), (False, [2, 4])])
def test_an_address_that_changes_while_enabled_selects_the_pods_on_the_way(
    bench, disabled, written
):
    bench.drive("reader_enable", disabled)
    bench.drive("reader_s0", True)
    bench.drive("reader_s1", True)
    bench.drive("reader_enable", False)
    bench.write(RELOAD, 77)
    assert [
        pod for pod in (1, 2, 3, 4) if (bench.select(pod) or bench.read(RELOAD)) == 77
    ] == written


def test_fields_stay_on_behind_the_multiplexer_and_the_worst_is_remembered(bench, emulator):
    def switch(pod, value):
        bench.select(pod)
        bench.write(TX_CONTROL, value)
        return emulator.fields.most, emulator.fields.most_neighbouring

    assert [switch(1, 0x83), switch(5, 0x83), switch(6, 0x83)] == [(1, 0), (2, 0), (3, 1)]
    assert switch(5, 0x80) == (3, 1)
    assert emulator.fields_on == {1, 6}


def test_buttons_pull_their_own_lines_low(bench, emulator):
    emulator.press(7)
    assert [pod for pod in range(1, 17) if bench.is_down(pod)] == [7]
    assert not bench.is_low("table_button")
    emulator.release(7)
    emulator.press(0)
    assert (bench.is_down(7), bench.is_low("table_button")) == (False, True)


def test_pins_keep_no_history(bench):
    for pod in range(1, 17):
        bench.select(pod)
    assert len(bench.board.pins.pin(17).states) == 1


def test_swapped_address_wires_swap_pods():
    bench = RegisterBench(full().with_wires_swapped("reader_s0", "reader_s1"))
    bench.emulator.put(3, STICKER)
    bench.select(2)
    bench.set_up()
    assert bench.read_uid() == STICKER


def test_a_moved_starter_button_shows_on_the_other_pin():
    bench = RegisterBench(starter().with_wires_swapped("button_1", "button_2"))
    bench.emulator.press(1)
    assert (bench.is_low("button_1"), bench.is_low("button_2")) == (False, True)


@pytest.mark.parametrize("signal", ["sck", "mosi", "miso", "cs", "reader_on", "reader_enable"])
def test_a_reader_wire_on_the_wrong_pin_silences_the_readers(signal):
    build = replace(full(), pins={**full().pins, signal: 19})
    assert RegisterBench(build).read(VERSION) == 0


@pytest.mark.parametrize(("part", "bus", "address"), [("oled", 1, 0x3C), ("lamp", 3, 0x40)])
def test_swapped_i2c_wires_silence_the_bus(part, bus, address):
    board = Emulator(full().with_wires_swapped(f"{part}_sda", f"{part}_scl")).connect()
    with pytest.raises(OSError, match="Remote I/O"):
        board.i2c(bus).read_byte_data(address, 0)


def test_a_bus_that_is_not_set_up_is_refused_with_the_cure():
    emulator = Emulator(starter())
    emulator.missing_devices.add("/dev/spidev0.0")
    with pytest.raises(TableError, match="dtparam=spi=on"):
        emulator.connect().spi()
    with pytest.raises(TableError, match="/dev/i2c-3"):
        emulator.connect().i2c(3)


def test_a_field_outlives_a_killed_program_whose_pins_then_do_nothing(bench, emulator):
    bench.cycle_field()
    emulator.connect()
    bench.board.close()
    assert emulator.fields_on == {1}


def test_closing_the_board_lets_the_readers_supply_drop(bench, emulator):
    bench.cycle_field()
    bench.board.close()
    assert not emulator.fields_on


def test_a_power_cut_resets_the_chips_and_leaves_cards_and_fingers(bench, emulator):
    emulator.put(1, STICKER)
    emulator.press(2)
    bench.cycle_field()
    bench.board.i2c(3).write_i2c_block_data(0x40, 0x01, [0x14])
    bench.board.i2c(1).write_i2c_block_data(0x3C, 0x40, [0xFF])
    assert any(emulator.lamps()[0])
    emulator.cut_power()
    assert not any([emulator.fields_on, *emulator.lamps()[0], *emulator.screen_memory()])
    bench.start()
    assert (bench.read_uid(), bench.is_down(2)) == (STICKER, True)


def test_clean_up_after_a_cut_runs_and_touches_nothing(bench, emulator):
    old, heard = bench.board, []
    line = OutputDevice(4, initial_value=True, pin_factory=old.pins)
    emulator.cut_power()
    bench.start()
    emulator.listener = heard.append
    old.spi().xfer2([PRESCALER << 1, 0])
    old.i2c(1).write_i2c_block_data(0x3C, 0x40, [0xFF])
    line.off()
    assert not old.audio.open(USB_SPEAKER, hum).is_playing()
    old.shut_down()
    old.close()
    assert not heard
    assert emulator.header.is_high(4)
    assert (bench.read(PRESCALER), any(emulator.screen_memory()), emulator.halted) == (
        0xA9,
        False,
        False,
    )


@pytest.mark.parametrize(
    "action",
    [
        lambda bench: bench.read(VERSION),
        lambda bench: bench.board.i2c(1).write_i2c_block_data(0x3C, 0, [0xE3]),
        lambda bench: bench.emulator.check_power(),
    ],
    ids=["spi", "i2c", "between transfers"],
)
def test_an_armed_cut_strikes_once_when_its_time_has_come(bench, emulator, action):
    connected_at_cut = []
    emulator.on_cut = lambda: connected_at_cut.append(bench.board.connected)
    moment = bench.clock.now() + 1000
    emulator.cut_power_at(moment)
    action(bench)
    bench.clock.sleep_until(moment)
    with pytest.raises(PowerCut):
        action(bench)
    action(bench)
    assert connected_at_cut == [False]
    assert not issubclass(PowerCut, Exception)


def test_shutting_down_halts_the_table(bench, emulator):
    bench.board.shut_down()
    assert emulator.halted


def test_no_samples_are_pulled_unless_someone_records(bench, emulator):
    pulls = []
    bench.board.audio.open(USB_SPEAKER, pulls.append)
    bench.wait(1000)
    emulator.audio.pump()
    assert not pulls


def test_the_tape_holds_only_what_the_usb_speaker_played(bench, emulator):
    emulator.audio.record()
    bench.board.audio.open(HDMI, hum)
    bench.wait(1000)
    stream = bench.board.audio.open(USB_SPEAKER, hum)
    bench.wait(2000)
    stream.close()
    bench.wait(1000)
    emulator.audio.pump()
    assert emulator.audio.tape == bytes(48) + hum(48) + bytes(48)


def test_equal_seeds_give_equal_luck():
    def luck(seed):
        bench = RegisterBench(seed=seed)
        bench.emulator.put(1, b"\x08abc")
        bench.emulator.strike(Fault.FLAKY_READS)
        return [bench.read_uid() for _ in range(10)]

    assert luck(1) == luck(1) != luck(2)


def test_every_chip_recovers_from_any_nonsense(bench, emulator):
    random, screen, lamps = Random(1), bench.board.i2c(1), bench.board.i2c(3)
    emulator.put(1, STICKER)
    for _ in range(1000):
        bench.spi.xfer2(list(random.randbytes(random.randint(1, 9))))
        bench.ask(random.choice([b"\x52", b"\x93", b"\x93\x20"]), random.choice([0, 3, 7]))
        screen.write_i2c_block_data(0x3C, random.choice([0, 0x40, 0x80]), random.randbytes(9))
        lamps.write_i2c_block_data(0x40, random.randrange(256), random.randbytes(9))
        assert (len(emulator.screen_memory()), len(emulator.lamps())) == (1024, 16)
    bench.hard_reset()
    assert bench.read_uid() == STICKER


def test_an_output_that_is_claimed_high_goes_low_first(emulator):
    levels = []
    emulator.header.watch(19, levels.append)
    with OutputDevice(19, initial_value=True, pin_factory=emulator.connect().pins):
        assert levels[-2:] == [0, 1]
