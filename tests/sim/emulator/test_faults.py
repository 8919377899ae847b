"""The screen's and the lamps' faults are tested beside those chips."""

from collections import Counter
from itertools import groupby

import pytest
from gpiozero import GPIOZeroError, OutputDevice

from support.bench import (
    CLASSIC,
    COMMAND,
    ERROR,
    PRESCALER,
    RELOAD,
    STICKER,
    VERSION,
    RegisterBench,
)
from wolftable.core.clock import MILLISECOND, SECOND
from wolftable.core.errors import InputError
from wolftable.hardware.events import Fault
from wolftable.hardware.faults import INJECTABLE
from wolftable.sim.emulator.audio import HDMI, USB_SPEAKER
from wolftable.sim.emulator.faults import Argument, argument_of, check_fault
from wolftable_wiring.build import full, starter

HUB_FAULTS = {"readers-silent", "neighbour-read", "mux-address-open", "lamp-board-missing"}
HUB_FAULTS |= {"lamps-frozen"}


def runs(bench, sample, step, duration):
    """Each value that was seen in turn, and for how long."""
    began, samples = bench.clock.now(), []
    for moment in range(began, began + duration, step):
        bench.clock.sleep_until(moment)
        samples.append(sample())
    return [(value, len(list(run)) * step) for value, run in groupby(samples)]


@pytest.mark.parametrize("build", [full(), starter()], ids=["full", "starter"])
def test_every_fault_that_a_build_can_have_is_mended_without_trace(build):
    bench = RegisterBench(build)
    bench.emulator.put(min(bench.emulator.readers), STICKER)
    for fault in (each for each in INJECTABLE if bench.has_hub or each not in HUB_FAULTS):
        bench.emulator.strike(fault)
        bench.emulator.strike(fault)
        bench.emulator.mend(fault)
        bench.start()
        assert (bench.read_uid(), bench.read(VERSION)) == (STICKER, 0x92), fault


def test_a_menu_can_tell_what_each_fault_takes():
    named = ("undervoltage", "button-stuck", "lamp-board-missing", "mux-address-open")
    named += ("reader-noise",)
    assert [argument_of(Fault(name)) for name in named] == list(Argument)


@pytest.mark.parametrize(
    ("build", "fault", "pod", "cure"),
    [
        (full(8), "reader-absent", 9, "no pod 9 .* from 1 to 8"),
        (full(), "reader-absent", 0, "from 1 to 16"),
        (full(), "button-stuck", -1, "from 0 to 16"),
        (full(), "lamp-board-missing", 4, "no board 4 .* from 1 to 3"),
        (full(), "mux-address-open", 9, "no wire 9 .* from 1 to 8"),
        (full(), "undervoltage", 1, "Leave out the 1"),
        (full(), "wrong-socket", None, "cannot be emulated"),
        (starter(), "weak-antenna", 2, "only one is 0"),
        *((starter(), name, None, "Choose the full build") for name in sorted(HUB_FAULTS)),
    ],
)
def test_a_fault_that_the_build_cannot_have_is_refused(build, fault, pod, cure):
    with pytest.raises(InputError, match=cure):
        check_fault(build, Fault(fault), pod)
    with pytest.raises(InputError, match=cure):
        RegisterBench(build).emulator.strike(Fault(fault), pod)


def test_reader_absent(bench, emulator):
    bench.cycle_field()
    emulator.strike(Fault.READER_ABSENT)
    assert (bench.read(VERSION), emulator.fields_on) == (0, frozenset())
    emulator.readers[1].miso_stuck_at = 0xFF
    assert bench.read(VERSION) == 0xFF
    bench.select(2)
    assert bench.read(VERSION) == 0x92


def test_readers_silent(bench, emulator):
    emulator.strike(Fault.READERS_SILENT)
    bench.hard_reset()
    assert {bench.select(pod) or bench.read(VERSION) for pod in emulator.readers} == {0}


def test_clone_version(bench, emulator):
    emulator.put(1, STICKER)
    emulator.strike(Fault.CLONE_VERSION)
    bench.hard_reset()
    assert (bench.read(VERSION), bench.read_uid()) == (0x88, STICKER)


def test_slow_wiring(bench, emulator):
    emulator.strike(Fault.SLOW_WIRING)
    assert {bench.read(VERSION) for _ in range(200)} == {0x92}
    bench.spi.max_speed_hz = 1_000_000
    assert 50 < sum(bench.read(VERSION) != 0x92 for _ in range(1000)) < 150


def test_miso_held(bench, emulator):
    emulator.put(2, STICKER)
    emulator.strike(Fault.MISO_HELD)
    assert not bench.is_low("miso")
    bench.select(2)
    bench.set_up()
    assert bench.is_low("miso")
    assert bench.read_uid() == STICKER


def test_loose_cable(bench, emulator):
    bench.cycle_field()
    emulator.strike(Fault.LOOSE_CABLE)
    seen = runs(bench, lambda: bench.read(VERSION), 5 * MILLISECOND, 20 * SECOND)
    outages = [length for version, length in seen[:-1] if not version]
    assert len(outages) >= 3
    assert all(10 * MILLISECOND <= length <= 510 * MILLISECOND for length in outages)
    emulator.mend(Fault.LOOSE_CABLE)
    bench.wait(50 * MILLISECOND)
    assert (bench.read(PRESCALER), emulator.fields_on) == (0, frozenset())
    bench.set_up()
    bench.wait(60 * SECOND)
    assert bench.read(PRESCALER) == 0xA9


def test_a_reader_can_drop_out_just_once(bench, emulator):
    emulator.readers[1].drop_out(100 * MILLISECOND)
    seen = runs(bench, lambda: bench.read(VERSION), 5 * MILLISECOND, 10 * SECOND)
    assert seen == [(0, 105 * MILLISECOND), (0x92, 9895 * MILLISECOND)]


def test_reader_lockup(bench, emulator):
    emulator.put(1, STICKER)
    emulator.strike(Fault.READER_LOCKUP)
    bench.write(COMMAND, 0x0F)
    bench.set_up()
    assert (bench.read(VERSION), bench.read_uid()) == (0x92, None)
    bench.hard_reset(duration=50 * MILLISECOND)
    assert bench.read_uid() is None
    bench.hard_reset(isolated=False)
    assert bench.read_uid() is None
    bench.hard_reset()
    assert bench.read_uid() == STICKER


def test_any_pulse_on_rst_clears_the_starters_lockup():
    bench = RegisterBench(starter())
    bench.emulator.put(0, STICKER)
    bench.emulator.strike(Fault.READER_LOCKUP)
    assert bench.read_uid() is None
    bench.hard_reset(duration=10)
    assert bench.read_uid() == STICKER


@pytest.mark.parametrize(("uid", "reads"), [(CLASSIC, [100]), (STICKER, range(3, 20))])
def test_weak_antenna(bench, emulator, uid, reads):
    emulator.put(1, uid)
    emulator.strike(Fault.WEAK_ANTENNA)
    assert sum(bench.read_uid() == uid for _ in range(100)) in reads


def test_neighbour_read(bench, emulator):
    emulator.put(2, STICKER)
    emulator.put(5, CLASSIC)
    emulator.strike(Fault.NEIGHBOUR_READ)
    seen = Counter(bench.read_uid() for _ in range(200))
    assert seen.keys() == {None, STICKER}
    assert 10 < seen[STICKER] < 50
    emulator.put(1, CLASSIC)
    assert {bench.read_uid() for _ in range(30)} == {CLASSIC}


def test_stacked_cards(bench, emulator):
    emulator.put(1, STICKER)
    emulator.strike(Fault.STACKED_CARDS)
    bench.cycle_field()
    bench.wake()
    bench.ask(b"\x93\x20")
    assert (bench.read(ERROR), len(emulator.tags(1))) == (0x08, 2)


def test_flaky_reads(bench, emulator):
    emulator.put(9, STICKER)
    emulator.strike(Fault.FLAKY_READS)
    bench.select(9)
    bench.set_up()
    outcomes = Counter()
    for _ in range(1000):
        bench.cycle_field()
        outcomes["lost" if bench.wake() is None else bench.read(ERROR)] += 1
    assert outcomes.keys() == {0, "lost", 0x02}
    assert 930 < outcomes[0] < 970


def test_mux_address_open_on_the_readers(bench, emulator):
    emulator.strike(Fault.MUX_ADDRESS_OPEN, 3)
    bench.select(5)
    bench.write(RELOAD, 55)
    bench.select(1)
    assert bench.read(RELOAD) == 55


def test_mux_address_open_on_the_buttons(bench, emulator):
    emulator.strike(Fault.MUX_ADDRESS_OPEN, 6)
    emulator.press(1)
    assert [pod for pod in range(1, 17) if bench.is_down(pod)] == [1, 3]


def test_button_noise(bench, emulator):
    def line():
        return bench.is_low("table_button")

    emulator.strike(Fault.BUTTON_NOISE)
    pulses = [length for low, length in runs(bench, line, 100, SECOND) if low]
    assert pulses
    assert max(pulses) < MILLISECOND
    emulator.press(0)
    *chatter, (low, steady) = runs(bench, line, 100, 50 * MILLISECOND)
    assert len(chatter) > 2
    assert low
    assert steady >= 40 * MILLISECOND


def test_button_stuck(bench, emulator):
    emulator.strike(Fault.BUTTON_STUCK, 4)
    emulator.press(4)
    emulator.release(4)
    assert [pod for pod in range(1, 17) if bench.is_down(pod)] == [4]


def test_audio_card_moves(bench, emulator):
    assert bench.board.audio.cards() == [HDMI, USB_SPEAKER]
    emulator.strike(Fault.AUDIO_CARD_MOVES)
    assert bench.board.audio.cards() == [USB_SPEAKER, HDMI]


def test_no_speaker(bench, emulator):
    audio = bench.board.audio
    stream = audio.open(USB_SPEAKER, bytes)
    emulator.strike(Fault.NO_SPEAKER)
    assert audio.cards() == [HDMI]
    assert not audio.open(USB_SPEAKER, bytes).is_playing()
    emulator.mend(Fault.NO_SPEAKER)
    assert not stream.is_playing()
    assert audio.open(USB_SPEAKER, bytes).is_playing()


def test_undervoltage(bench, emulator):
    assert not bench.board.undervoltage()
    emulator.strike(Fault.UNDERVOLTAGE)
    assert bench.board.undervoltage()


def test_gpio_unavailable(emulator):
    emulator.strike(Fault.GPIO_UNAVAILABLE)
    with pytest.raises(Exception, match=r"^'GPIO busy'$") as caught:
        OutputDevice(4, pin_factory=emulator.connect().pins)
    assert not isinstance(caught.value, OSError | GPIOZeroError)


@pytest.mark.parametrize(("seconds", "lasts"), [(None, 1), (3, 3)])
def test_noise_garbles_every_reader_with_or_without_a_card_and_passes(bench, seconds, lasts):
    bench.emulator.put(1, STICKER)
    bench.emulator.strike(Fault.READER_NOISE, seconds)
    bench.wait(lasts * 1000 * MILLISECOND - 100 * MILLISECOND)
    for pod in (2, 1):
        bench.select(pod)
        bench.set_up()
        bench.cycle_field()
        assert bench.wake() is not None
        assert bench.read(0x06) & 0x02
    bench.wait(100 * MILLISECOND)
    assert bench.read_uid() == STICKER
