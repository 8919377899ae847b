"""Rules about voltages, currents and resistors."""

from collections.abc import Iterator

from wolftable_wiring import power
from wolftable_wiring.check.violation import Violation, capital, refusal, warning
from wolftable_wiring.circuit import PI_3V3, PI_5V, PI_GROUND, Circuit, Sort, Terminal, gpio

_GPIO_MILLIAMPS, _ALL_GPIO_MILLIAMPS, _LAMP_BOARD_MILLIAMPS = 8, 50, 10


def voltage(circuit: Circuit) -> Iterator[Violation]:
    for net, level in power.volts(circuit).items():
        if level > power.LOGIC_VOLTS:
            yield from _too_high(circuit, net, level)
    for regulator in circuit.all(Sort.REGULATOR):
        if circuit.joined(regulator["VOUT"], PI_3V3):
            cause = f"{capital(regulator['VOUT'])} is joined to the Pi's {PI_3V3}"
            yield refusal("voltage", cause, "Part them: the regulator feeds the readers alone")
        enable = regulator["SHDN"]
        if not circuit.is_pulled(enable, PI_GROUND):
            for number in circuit.gpios_at(enable):
                cause = f"The regulator pulls its SHDN, and so {gpio(number)}, towards 5 V"
                cure = "Fit 4.7 kΩ from SHDN to ground"
                yield refusal("voltage", cause, cure, circuit.signals_at(enable))
    for terminal in _ungrounded(circuit):
        cause = f"{capital(terminal)} does not reach the Pi's ground"
        yield refusal("voltage", cause, "Join it to the common ground")


def _too_high(circuit: Circuit, net: Terminal, level: float) -> Iterator[Violation]:
    sorts = (*power.SUPPLY_PIN, Sort.LED, Sort.BUTTON)
    delicate = {part.name for sort in sorts for part in circuit.all(sort)}
    for terminal in circuit.terminals_with(net):
        if terminal.pin.startswith("GPIO") or terminal.part in delicate:
            cause = f"{capital(terminal)} is on {level:g} V, but may have only 3.3 V"
            cure = "Take it off that supply; modules are fed from 3.3 V"
            yield refusal("voltage", cause, cure, circuit.signals_at(terminal))
    for resistor, far in circuit.resistors_at(net):
        if not circuit.joined(far, PI_GROUND):
            cause = f"{capital(resistor)} pulls {far} up to {level:g} V"
            yield refusal("voltage", cause, "Take it to 3.3 V instead", circuit.signals_at(far))


def _ungrounded(circuit: Circuit) -> list[Terminal]:
    sorts = (*power.SUPPLY_PIN, Sort.REGULATOR)
    grounds = [module["GND"] for sort in sorts for module in circuit.all(sort)]
    grounds += [led["cathode"] for led in circuit.all(Sort.LED)]
    legs = [button["leg B"] for button in circuit.all(Sort.BUTTON)]
    return [
        *(ground for ground in grounds if not circuit.joined(ground, PI_GROUND)),
        *(leg for leg in legs if not circuit.is_pulled(leg, PI_GROUND)),
    ]


def current(circuit: Circuit) -> Iterator[Violation]:
    drawn = power.outputs(circuit)
    for source, milliamps in drawn.items():
        limit = _GPIO_MILLIAMPS if source.part == "Pi" else _LAMP_BOARD_MILLIAMPS
        if milliamps > limit:
            cause = f"{capital(source)} would give {milliamps:.0f} mA, over its {limit} mA"
            yield refusal("current", cause, "Use a larger resistor", circuit.signals_at(source))

    gpios = {source: milliamps for source, milliamps in drawn.items() if source.part == "Pi"}
    if (total := sum(gpios.values())) > _ALL_GPIO_MILLIAMPS:
        hungriest = max(gpios, key=gpios.__getitem__)
        cause = f"The GPIOs would give {total:.0f} mA in all, over their {_ALL_GPIO_MILLIAMPS} mA"
        cure = f"Use larger resistors, first on {hungriest}"
        yield refusal("current", cause, cure, circuit.signals_at(hungriest))

    for rail in power.switching_on(circuit):
        if (worst := rail.total.worst) > rail.limit:
            cause = f"Switching {rail.source} on may take {worst:.0f} mA, over {rail.limit:g} mA"
            yield refusal("current", cause, "Use a smaller capacitor on the reader strip")

    for rail in power.budget(circuit):
        if (worst := rail.total.worst) > rail.limit:
            cause = f"The load on {rail.source} may reach {worst:.0f} mA, over {rail.limit:g} mA"
            if rail.source == PI_5V:
                yield warning("current", cause, "Use a stronger supply, or a powered speaker")
            else:
                yield refusal("current", cause, "Put fewer loads on that rail")


def lamps(circuit: Circuit) -> Iterator[Violation]:
    for led in circuit.all(Sort.LED):
        if "common-anode" in led.model:
            cause = f"{capital(led)} has a common anode, so it lights whenever a lamp board resets"
            yield refusal("lamps", cause, "Use a common-cathode LED")
    first_on: dict[Terminal, Terminal] = {}
    for anode, source, ohms in power.feeds(circuit):
        if not ohms:
            cause = f"{capital(anode)} is on {source} with no resistor"
            yield refusal("lamps", cause, "Fit one in series", circuit.signals_at(source))
        if (first := first_on.setdefault(source, anode)) != anode:
            cause = f"{capital(first)} and {anode} are both on {source}"
            yield refusal("lamps", cause, "Give each its own output", circuit.signals_at(source))
    yield from _lamp_enable(circuit)


def _lamp_enable(circuit: Circuit) -> Iterator[Violation]:
    """The Pi takes a high OE line as proof that every lamp is dark."""
    enables = [board["OE"] for board in circuit.all(Sort.LAMP_BOARD)]
    for enable in enables if (signals := circuit.signals_at(*enables)) else ():
        if not circuit.gpios_at(enable) or circuit.joined(enable, PI_GROUND):
            cause = f"{capital(enable)} is out of the Pi's control, so its lamps could stay lit"
            yield refusal("lamps", cause, "Join the three OE pins, and ground none", signals)
        elif not circuit.is_pulled(enable, PI_3V3):
            cause = "The lamp boards' OE has no pull-up, so the lamps cannot be blanked"
            yield refusal("lamps", cause, "Fit 680 Ω from OE to the Pi's 3.3 V", signals)


def idle_levels(circuit: Circuit) -> Iterator[Violation]:
    for reader in (each for each in circuit.all(Sort.READER) if each.pod):
        for pin, rail in (("SDA", "3.3V"), ("RST", "3.3V"), ("SCK", "GND"), ("MOSI", "GND")):
            if not circuit.is_pulled(reader[pin], reader[rail]):
                cause = f"{capital(reader[pin])} floats while another pod is selected"
                yield refusal("idle-levels", cause, f"Fit 10 kΩ from {pin} to the reader's {rail}")
        if not circuit.farads_between(reader["RST"], reader["GND"]):
            cause = f"{capital(reader['RST'])} rises with the supply, so the reader gets no reset"
            yield refusal("idle-levels", cause, "Fit 1 µF from RST to the reader's GND")
    if not circuit.is_pulled(miso := gpio(circuit.build.pins["miso"]), PI_GROUND):
        cause = f"MISO, {miso}, floats while no reader answers"
        yield refusal("idle-levels", cause, "Fit 10 kΩ from it to ground", ("miso",))
    for line in (button["leg A"] for button in circuit.all(Sort.BUTTON)):
        if not circuit.is_pulled(line, PI_3V3):
            cause = f"{capital(line)} has no pull-up"
            cure = "Fit 10 kΩ from its line to the Pi's 3.3 V"
            yield refusal("idle-levels", cause, cure, circuit.signals_at(line))
