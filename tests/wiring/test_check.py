"""Each clause of each rule, broken the way a builder might break it."""

import subprocess
import sys
from dataclasses import replace

import pytest

from wolftable_wiring.build import full, starter
from wolftable_wiring.check import check, check_circuit
from wolftable_wiring.circuit import PI_5V, Draw, Link, Part, Sort, Stage, Terminal, gpio
from wolftable_wiring.design import GROUND, POWER, READER_POWER, circuit

FULL, STARTER = circuit(full(3)), circuit(starter(7))


def moved(build, **pins):
    return check(replace(build, pins={**build.pins, **pins}))


def edited(wired, edit):
    return check_circuit(replace(wired, links=tuple(filter(None, map(edit, wired.links)))))


def refitted(wired, name, pod=0, *, edit):
    def is_it(link):
        return link.through and (link.through.name, link.pod) == (name, pod)

    return edited(wired, lambda link: edit(link) if is_it(link) else link)


def without(wired, name, pod=0):
    return refitted(wired, name, pod, edit=lambda link: None)


def with_ohms(wired, name, pods, ohms):
    def edit(link):
        if link.through and link.through.name == name and link.pod in pods:
            return replace(link, through=replace(link.through, value=ohms))
        return link

    return edited(wired, edit)


def rewired(wired, start, end):
    """The wire that begins at `start` goes to `end` instead, or with None is left out."""

    def edit(link):
        if link.start == Terminal(*start) and not link.through and link.stage is not Stage.CABLE:
            return end and replace(link, end=Terminal(*end))
        return link

    return edited(wired, edit)


def added(wired, start, end, ohms=None):
    resistor = ohms and Part("R99", Sort.RESISTOR, "extra", ohms)
    link = Link(Terminal(*start), Terminal(*end), Stage.STRIPS, through=resistor)
    return check_circuit(replace(wired, links=(*wired.links, link)))


def bought(wired, name, pod=0, **changes):
    old = wired.part(name, pod)
    parts = tuple(replace(part, **changes) if part is old else part for part in wired.parts)
    return check_circuit(replace(wired, parts=parts))


def forgotten(build, signal):
    return check(replace(build, pins={s: pin for s, pin in build.pins.items() if s != signal}))


# fmt: off
REFUSALS = {
    "pins": [
        (lambda: moved(full(), lamp_sda=26), "GPIO26 (header pin 37) is given to table_button and"),
        (lambda: moved(full(), table_button=1), "table_button is on GPIO1, but only"),
        (lambda: moved(full(), table_button=28), "table_button is on GPIO28, but only"),
        (lambda: moved(full(), table_button=-4), "table_button is on GPIO-4, but only"),
        (lambda: moved(full(), table_button=7), "GPIO7 (header pin 26), which the SPI0 bus holds"),
        (lambda: moved(full(), lamp_sda=2), "GPIO2 (header pin 3), which the I2C1 bus holds"),
        (lambda: moved(full(), cs=7), "Put it back on GPIO8 (header pin 24)"),
        (lambda: moved(full(), miso=13), "Put it back on GPIO9 (header pin 21)"),
        (lambda: moved(full(), mosi=13), "Put it back on GPIO10 (header pin 19)"),
        (lambda: moved(full(), sck=13), "Put it back on GPIO11 (header pin 23)"),
        (lambda: moved(full(), oled_sda=13), "Put it back on GPIO2 (header pin 3)"),
        (lambda: moved(full(), oled_scl=13), "Put it back on GPIO3 (header pin 5)"),
        (lambda: moved(starter(2), led_3=13), "no signal called led_3"),
        (lambda: forgotten(full(), "lamp_scl"), "lamp_scl has no pin"),
        (lambda: moved(starter(), led_1=15, button_8=12, button_1=15), "No suitable pin is free"),
    ],
    "boot-level": [
        (lambda: moved(starter(1), led_1=6), "GPIO6 (header pin 31) is pulled up while"),
        (lambda: moved(starter(1), reader_on=6), "would wake the reader. Move reader_on"),
        (lambda: moved(full(), reader_on=4, oled_reset=25), "would power the readers"),
        (lambda: without(FULL, "R14"), "SCK mux EN is not held high"),
        (lambda: added(FULL, ("CS mux", "EN"), GROUND, 10_000), "remove the board's pull-down"),
    ],
    "voltage": [
        (lambda: added(FULL, gpio(26), PI_5V), "GPIO26 (header pin 37) is on 5 V"),
        (lambda: added(FULL, gpio(23), PI_5V, 10_000), "R99 pulls"),
        (lambda: rewired(FULL, ("red board", "VCC"), PI_5V), "Red board VCC is on 5 V"),
        (lambda: rewired(STARTER, ("RC522", "3.3V"), PI_5V), "RC522 3.3V is on 5 V"),
        (lambda: bought(FULL, "regulator", value=5), "Pod 2's RC522 3.3V is on 5 V"),
        (lambda: without(FULL, "R13"), "GPIO25 (header pin 22), towards 5 V"),
        (lambda: added(FULL, POWER, READER_POWER), "Regulator VOUT is joined to the Pi's 3.3 V"),
        (lambda: rewired(FULL, ("regulator", "GND"), None), "Regulator GND does not reach"),
        (lambda: rewired(FULL, ("socket", "pin 4", 2), None), "Pod 2's RC522 GND does not reach"),
        (lambda: rewired(FULL, ("LED", "cathode", 3), None), "Pod 3's LED cathode does not reach"),
        (lambda: without(FULL, "R11"), "TABLE button leg B does not reach"),
    ],
    "current": [
        (lambda: with_ohms(STARTER, "R2", [3], 56), "GPIO20 (header pin 38) would give 10 mA"),
        (lambda: with_ohms(FULL, "R13", [0], 330), "GPIO25 (header pin 22) would give 10 mA"),
        (lambda: with_ohms(STARTER, "R2", range(8), 82), "in all, over their 50 mA"),
        (lambda: added(FULL, ("red board", "PWM 0"), GROUND, 47), "Red board PWM 0 would give 15"),
        (lambda: bought(FULL, "OLED", draw=Draw(60, 480)), "load on 3.3 V (header pin 1)"),
        (lambda: bought(FULL, "RC522", 1, draw=Draw(16, 600)), "load on regulator VOUT"),
        (lambda: with_ohms(circuit(full()), "C24", [0], 100e-6), "on may take 1052 mA, over 1000"),
    ],
    "lamps": [
        (lambda: refitted(STARTER, "R2", 2, edit=lambda link: replace(link, through=None)),
         "is on GPIO16 (header pin 36) with no resistor"),
        (lambda: bought(FULL, "LED", 2, model="common-anode RGB LED"), "Pod 2's LED has a common"),
        (lambda: rewired(FULL, ("socket", "pin 9", 2), ("green board", "PWM 0")),
         "and pod 2's LED green are both on green board PWM 0"),
        (lambda: without(FULL, "R20"), "OE has no pull-up"),
        (lambda: rewired(FULL, ("blue board", "OE"), GROUND), "Blue board OE is out of the Pi's"),
        (lambda: added(FULL, ("red board", "OE"), GROUND), "and ground none"),
    ],
    "mux": [
        (lambda: bought(FULL, "CS mux", model="74HCT4067"), "The CS mux is a 74HCT4067"),
        (lambda: bought(FULL, "button mux", model="CD4067B"), "The button mux is a CD4067B"),
        (lambda: rewired(FULL, ("button mux", "S2"), None), "Button mux S2 floats"),
        (lambda: rewired(FULL, ("button mux", "EN"), None), "Button mux EN floats"),
        (lambda: rewired(FULL, ("CS mux", "S1"), gpio(13)), "CS mux S1 is not on the same line"),
        (lambda: rewired(FULL, ("socket", "pin 3", 2), ("SCK mux", "C9")),
         "Pod 2 is on SCK mux C9, MOSI mux C1"),
        (lambda: rewired(FULL, ("socket", "pin 1", 2), None), "C1 of all four reader muxes"),
        (lambda: rewired(FULL, ("button mux", "S0"), gpio(27)), "shares a line with SCK mux S1"),
        (lambda: rewired(FULL, ("socket", "pin 7", 3), ("button mux", "C0")),
         "Pods 1 and 3 are both on button mux C0"),
    ],
    "idle-levels": [
        (lambda: without(FULL, "R2", 2), "Pod 2's RC522 SDA floats"),
        (lambda: without(FULL, "R3", 2), "Pod 2's RC522 RST floats"),
        (lambda: without(FULL, "R4", 2), "Pod 2's RC522 SCK floats"),
        (lambda: without(FULL, "R5", 2), "Pod 2's RC522 MOSI floats"),
        (lambda: without(FULL, "C25", 2), "Pod 2's RC522 RST rises with the supply"),
        (lambda: without(STARTER, "R18"), "MISO, GPIO9 (header pin 21), floats"),
        (lambda: without(FULL, "R103", 3), "Pod 3's button leg A has no pull-up"),
        (lambda: without(STARTER, "R100"), "TABLE button leg A has no pull-up"),
    ],
    "i2c": [
        (lambda: bought(FULL, "green board", value=0x40), "the green board both answer at 0x40"),
        (lambda: bought(FULL, "blue board", value=0x70), "The blue board is at 0x70"),
        (lambda: rewired(FULL, ("red board", "SDA"), gpio(2)), "Red board SDA is on the OLED's"),
    ],
    "spi": [
        (lambda: check(replace(full(), spi_hz=1_000_001)), "SCK cannot run at 1000001 Hz"),
        (lambda: check(replace(full(), spi_hz=0)), "SCK cannot run at 0 Hz"),
        (lambda: check(replace(full(), cable_metres=2.6)), "Shorten it to 2.5 m"),
        (lambda: check(replace(full(), cable_metres=1.6, spi_hz=500_000)), "Use 250000 Hz"),
        (lambda: rewired(FULL, ("socket", "pin 6", 2), ("MISO mux", "C0")),
         "Pod 1's RC522 MISO and pod 2's RC522 MISO share a wire"),
    ],
    "size": [
        (lambda: check(starter(9)), "cannot have 9 seats. Choose from 1 to 8, or the full build"),
        (lambda: check(full(17)), "cannot have 17 pods"),
        (lambda: check(full(10**12)), "Choose from 1 to 16"),
        (lambda: check(full(0)), "cannot have 0 pods"),
        (lambda: check(replace(full(), fields=3)), "cannot have 3 fields on"),
        (lambda: rewired(FULL, ("socket", "pin 2", 1), POWER), "not fed by the regulator"),
    ],
}
WARNINGS = {
    "pins": [
        (lambda: moved(full(), table_button=14), "table_button is on GPIO14 (header pin 8)"),
        (lambda: moved(full(), table_button=15), "table_button is on GPIO15 (header pin 10)"),
    ],
    "current": [(lambda: bought(FULL, "power supply", value=2000), "load on 5 V (header pin 2)")],
    "spi": [(lambda: check(replace(full(), cable_metres=2.5)), "Keep SCK at 250000 Hz")],
}
# fmt: on


def cases(table):
    return [
        pytest.param(rule, mistake, words, id=f"{rule}: {words}")
        for rule, mistakes in table.items()
        for mistake, words in mistakes
    ]


@pytest.mark.parametrize(("rule", "mistake", "words"), cases(REFUSALS))
def test_a_mistake_is_refused_by_name(rule, mistake, words):
    messages = [each.message for each in mistake() if each.rule == rule and not each.is_warning]
    assert words in "\n".join(messages)


@pytest.mark.parametrize(("rule", "risk", "words"), cases(WARNINGS))
def test_a_risk_is_only_a_warning(rule, risk, words):
    (finding,) = risk()
    assert (finding.rule, finding.is_warning) == (rule, True)
    assert words in finding.message


def test_the_usual_builds_pass_at_every_size():
    for build in [*map(full, range(1, 17)), *map(starter, range(1, 8))]:
        assert check(build) == []
    assert check(replace(full(), fields=2, spi_hz=1_000_000)) == []


def test_the_eighth_seat_costs_the_serial_port():
    found = [(finding.is_warning, finding.signals) for finding in check(starter(8))]
    assert found == [(True, ("button_8",)), (True, ("led_8",))]


def test_a_pin_used_twice_is_one_finding_that_blames_both_signals():
    (finding,) = moved(full(), reader_on=5)
    assert finding.signals == ("reader_on", "reader_enable")


def test_every_pin_that_a_cure_offers_is_accepted():
    (finding,) = moved(starter(1), led_1=6)
    offered = [int(pin) for pin in finding.message.rstrip(".").split(": GPIO")[1].split(", GPIO")]
    assert len(offered) == 14
    for pin in offered:
        assert all(each.is_warning for each in moved(starter(1), led_1=pin))


def test_checking_needs_no_drawing_library():
    script = "import sys, wolftable_wiring.check, wolftable_wiring.boot; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "wolftable_wiring.design" in loaded
    assert "schemdraw" not in loaded
