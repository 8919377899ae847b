import pytest

from wolftable.hardware.events import TABLE_BUTTON, AddressWire, Fault, Mux, Trouble

BUILDS = [("full", 16), ("full", 13), ("starter", 8)]


@pytest.mark.parametrize(("kind", "pods"), BUILDS)
def test_every_button_is_told_from_the_others(bench, kind, pods):
    bench = bench(pods, kind=kind)
    buttons = [TABLE_BUTTON, *range(1, pods + 1)]
    for button in buttons:
        bench.tap(button)
    assert bench.edges() == [(button, down) for button in buttons for down in (True, False)]
    assert bench.troubles() == []


def test_a_short_tap_on_a_noisy_button_counts_once_while_readers_are_scanned(bench):
    bench = bench().deal()
    bench.emulator.strike(Fault.BUTTON_NOISE)
    for _ in range(60):
        bench.tap(7, seconds=0.05)
    bench.watch()
    bench.run(60)
    assert bench.edges() == [(7, True), (7, False)] * 60


def test_a_button_that_is_down_at_the_start_is_ignored_until_released(bench):
    bench = bench(before=lambda emulator: emulator.press(4))
    bench.run(0.2)
    bench.emulator.release(4)
    bench.run(0.2)
    assert bench.edges() == []
    assert [(t.fault, t.pods, t.mended) for t in bench.troubles()] == [
        (Fault.BUTTON_STUCK, (4,), False),
        (Fault.BUTTON_STUCK, (4,), True),
    ]
    bench.tap(4)
    assert bench.edges() == [(4, True), (4, False)]


def test_a_button_that_jams_is_let_go_after_half_a_minute(bench):
    bench = bench()
    bench.emulator.strike(Fault.BUTTON_STUCK, 4)
    bench.run(29.9)
    assert bench.edges() == [(4, True)]
    bench.run(0.3)
    assert bench.troubles() == [Trouble(Fault.BUTTON_STUCK, (4,))]
    bench.emulator.mend(Fault.BUTTON_STUCK, 4)
    bench.run(0.2)
    assert bench.edges() == [(4, True), (4, False)]


def test_one_press_that_keeps_showing_on_two_pods_names_the_address_wire(bench):
    bench = bench()
    bench.tap(1, 5)  # Two people may well press together.
    bench.tap(1)
    bench.tap(1, 5)
    bench.tap(1, 5)
    assert bench.troubles() == []
    bench.emulator.strike(Fault.MUX_ADDRESS_OPEN, 7)
    bench.tap(2)
    assert bench.troubles() == [Trouble(Fault.MUX_ADDRESS_OPEN, wire=AddressWire(Mux.BUTTON, 2))]
