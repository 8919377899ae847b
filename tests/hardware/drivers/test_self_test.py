import pytest

from wolftable.hardware.events import AddressWire, Fault, Mux, ReaderCheck, Trouble
from wolftable.sim.emulator.costs import slow_pi

NORMAL = (Fault.LONG_UID, Fault.RESTING_CARD, Fault.OLED_NO_RESET)
HAS_A_RESET_PIN = Trouble(Fault.OLED_NO_RESET)
QUICK_FINDS = [
    (Fault.READER_ABSENT, 5, Trouble(Fault.READER_ABSENT, (5,))),
    (Fault.READERS_SILENT, None, Trouble(Fault.READERS_SILENT)),
    *(
        (
            Fault.MUX_ADDRESS_OPEN,
            bit + 1,
            Trouble(Fault.MUX_ADDRESS_OPEN, wire=AddressWire(Mux.READER, bit)),
        )
        for bit in range(4)
    ),
    (Fault.BUTTON_STUCK, 9, Trouble(Fault.BUTTON_STUCK, (9,))),
    (Fault.LAMP_BOARD_MISSING, 2, Trouble(Fault.LAMP_BOARD_MISSING, boards=("green",))),
    (Fault.OLED_NO_ACK, None, Trouble(Fault.OLED_NO_ACK)),
    (Fault.UNDERVOLTAGE, None, Trouble(Fault.UNDERVOLTAGE)),
]


def with_cards(bench, *pods):
    for pod in pods:
        bench.emulator.put(pod, bench.uid(pod))
    return bench


def test_a_sound_table_passes_quickly_and_quietly(bench):
    bench = bench()
    self_test = bench.run_self_test()
    assert self_test.troubles == self_test.notes == ()
    assert self_test.readers == tuple(ReaderCheck(pod, 0x92) for pod in range(1, 17))
    assert bench.clock.now() < 400_000
    assert bench.emulator.fields.most == 0


@pytest.mark.parametrize(("fault", "where", "trouble"), QUICK_FINDS)
def test_the_quick_test_names_the_fault_and_nothing_else(bench, fault, where, trouble):
    bench = bench(before=lambda emulator: emulator.strike(fault, where))
    assert bench.run_self_test().troubles == (trouble,)
    assert bench.log == [trouble]
    assert bench.clock.now() < 600_000
    bench.emulator.mend(fault, where)
    bench.run(11)
    assert bench.run_self_test().troubles == ()


def test_the_quick_test_slows_a_bus_that_is_set_too_fast(bench):
    bench = bench(spi_hz=1_000_000, before=lambda emulator: emulator.strike(Fault.SLOW_WIRING, 4))
    self_test = bench.run_self_test()
    assert (self_test.spi_hz, self_test.troubles) == (250_000, ())


@pytest.mark.parametrize(("kind", "reader"), [("full", 2), ("starter", 0)])
def test_the_thorough_test_measures_a_reader_with_its_card(bench, kind, reader):
    self_test = with_cards(bench(3, kind=kind), reader).run_self_test(thorough=True)
    assert ReaderCheck(reader, 0x92, 1_000_000, 1) in self_test.readers
    assert all(other.read_rate is None for other in self_test.readers if other.pod != reader)
    assert (self_test.spi_hz, self_test.troubles, self_test.idle_wires) == (1_000_000, (), ())
    assert self_test.notes == (*(Trouble(each, (reader,)) for each in NORMAL[:2]), HAS_A_RESET_PIN)


@pytest.mark.parametrize(
    "fault",
    [
        Fault.READER_ABSENT,
        Fault.LOOSE_CABLE,
        Fault.READER_LOCKUP,
        Fault.WEAK_ANTENNA,
        Fault.STACKED_CARDS,
        Fault.BUTTON_STUCK,
    ],
)
def test_the_thorough_test_names_the_pod(bench, fault):
    bench = with_cards(bench(3), 1, 2, 3)
    bench.run(0.2)
    bench.emulator.strike(fault, 2)
    assert bench.run_self_test(thorough=True).troubles == (Trouble(fault, (2,)),)


def test_the_thorough_test_names_a_phone_that_lies_alone(bench):
    bench = with_cards(bench(3), 1, 3)
    bench.emulator.strike(Fault.NOT_A_CARD, 2)
    assert bench.run_self_test(thorough=True).troubles == (Trouble(Fault.NOT_A_CARD, (2,)),)


def test_a_weak_antenna_that_reads_nothing_in_the_thorough_test_is_still_named(bench):
    bench = bench(3).deal()
    bench.emulator.strike(Fault.WEAK_ANTENNA, 2)
    bench.run(5)
    bench.emulator.lift(2)
    assert bench.run_self_test(thorough=True).troubles == (Trouble(Fault.WEAK_ANTENNA, (2,)),)


def test_the_thorough_test_names_both_pods_that_read_one_card(bench):
    bench = with_cards(bench(4), 3)
    bench.emulator.strike(Fault.NEIGHBOUR_READ, 2)
    assert bench.run_self_test(thorough=True).troubles == (Trouble(Fault.NEIGHBOUR_READ, (2, 3)),)


def test_what_the_table_rides_out_is_only_noted(bench):
    bench = with_cards(bench(3), 1, 2, 3)
    for fault in (Fault.CLONE_VERSION, Fault.SLOW_WIRING, Fault.BUTTON_NOISE, Fault.FLAKY_READS):
        bench.emulator.strike(fault, 2)
    self_test = bench.run_self_test(thorough=True)
    assert self_test.troubles == ()
    assert tuple(note for note in self_test.notes if note.fault not in NORMAL) == (
        Trouble(Fault.CLONE_VERSION, (2,), version=0x88),
        Trouble(Fault.SLOW_WIRING, (2,)),
        Trouble(Fault.BUTTON_NOISE, (2,)),
    )
    assert self_test.spi_hz == self_test.readers[1].fastest_hz == 500_000
    assert 0.5 < self_test.readers[1].read_rate < 1
    assert self_test.chatter == (2,)


def test_a_pod_that_fails_at_the_speed_in_the_settings_is_a_trouble(bench):
    bench = bench(
        3, spi_hz=1_000_000, before=lambda emulator: emulator.strike(Fault.SLOW_WIRING, 1)
    )
    assert bench.run_self_test(thorough=True).troubles == (Trouble(Fault.SLOW_WIRING, (1,)),)


def test_a_card_with_a_short_uid_is_not_noted_for_a_long_one(bench):
    bench = bench(1)
    bench.emulator.put(1, bytes.fromhex("deadbeef"))
    notes = bench.run_self_test(thorough=True).notes
    assert notes == (Trouble(Fault.RESTING_CARD, (1,)), HAS_A_RESET_PIN)


def test_long_cables_are_held_at_the_slowest_speed(bench):
    assert bench(2, cable_metres=2.0).run_self_test(thorough=True).spi_hz == 250_000


def test_cards_in_play_do_not_flicker_through_a_test(bench):
    bench = bench(4).deal(patience=0)
    bench.run_self_test()
    bench.run_self_test(thorough=True)
    bench.run(1)
    assert bench.log == []


def test_a_silent_reader_is_tried_at_each_gain_and_left_at_the_one_in_the_settings(bench):
    bench = with_cards(bench(3), 1, 2)
    bench.emulator.readers[2].antenna.needs_gain = 48
    readers = bench.run_self_test(thorough=True).readers
    assert [(each.read_rate, each.better_gain) for each in readers] == [
        (1, None),
        (None, 48),
        (None, None),
    ]
    assert {reader.chip.registers[0x26] for reader in bench.emulator.readers.values()} == {0x48}


def test_the_speed_is_tested_with_one_field_on_at_a_time(bench):
    bench = bench(3)
    bench.emulator.readers[2].top_speed_in_its_field_hz = 600_000
    readers = bench.run_self_test(thorough=True).readers
    assert [each.fastest_hz for each in readers] == [1_000_000, 500_000, 1_000_000]
    assert (bench.emulator.fields.most, bench.emulator.fields_on) == (1, set())


def test_on_a_slow_pi_the_buttons_starve_neither_the_self_test_nor_the_lamps_and_screen(bench):
    bench = with_cards(bench(host=slow_pi()), *range(1, 17))
    bench.emulator.strike(Fault.BUTTON_NOISE)
    bench.hardware.run_self_test(thorough=True)
    bench.run(1)
    bench.hardware.light([(9, 9, 9)] * 16)
    bench.hardware.draw(bench.picture((0, 0, 127, 63)), "white")
    bench.run(0.6)
    assert (bench.emulator.lamps(), bench.hardware.drawn) == (((9, 9, 9),) * 16, "white")
    bench.run(45, until=lambda: bench.log)
    [self_test] = bench.log
    assert (self_test.troubles, {each.read_rate for each in self_test.readers}) == ((), {1})


def test_no_lower_gain_is_named_for_flaky_readers_if_it_would_silence_another(bench):
    bench = with_cards(bench(3, receiver_gain=48), 1, 2, 3)
    bench.emulator.readers[2].antenna.needs_gain = 48
    readers = bench.run_self_test(thorough=True).readers
    assert min(each.read_rate for each in readers) < 0.95
    assert [each.better_gain for each in readers] == [None] * 3
