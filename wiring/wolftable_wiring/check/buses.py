"""Rules about the multiplexers and the buses, and how much they can carry."""

from collections.abc import Iterator

from wolftable_wiring import power
from wolftable_wiring.build import FASTEST_HZ, LONG_METRES, LONGEST_METRES, MOST_FIELDS, SAFE_HZ
from wolftable_wiring.check.violation import Violation, capital, refusal, warning
from wolftable_wiring.circuit import Circuit, Net, Part, Sort, Terminal
from wolftable_wiring.design import ADDRESS_PINS, SPI_WIRES

_UNFIT_MUXES = ("HCT4067", "CD4067B")
_ALL_CALL = 0x70


def mux(circuit: Circuit) -> Iterator[Violation]:
    muxes = circuit.all(Sort.MUX)
    rails = power.volts(circuit)
    for each in muxes:
        if any(unfit in each.model for unfit in _UNFIT_MUXES):
            cause = f"{capital(each)} is a {each.model}, which is unfit for 3.3 V"
            yield refusal("mux", cause, "Use a CD74HC4067")
        for pin in (each[name] for name in (*ADDRESS_PINS, "EN")):
            if not circuit.gpios_at(pin) and circuit.net(pin) not in rails:
                cure = "Wire it as the checklist shows, to its GPIO or to ground"
                yield refusal("mux", f"{capital(pin)} floats", cure)
    if muxes:
        spi_muxes = [circuit.part(f"{wire} mux") for wire in SPI_WIRES]
        yield from _address_lines(circuit, spi_muxes, circuit.part("button mux"))
        yield from _channels(circuit, spi_muxes)


def _address_lines(circuit: Circuit, spi_muxes: list[Part], buttons: Part) -> Iterator[Violation]:
    first, *others = spi_muxes
    for other in others:
        for pin in (*ADDRESS_PINS, "EN"):
            if not circuit.joined(other[pin], first[pin]):
                cause = f"{capital(other[pin])} is not on the same line as {first[pin]}"
                cure = f"Join the {pin} pins of all four reader muxes"
                yield refusal("mux", cause, cure, circuit.signals_at(first[pin], other[pin]))
    for ours in (buttons[pin] for pin in ADDRESS_PINS):
        for theirs in (first[pin] for pin in ADDRESS_PINS):
            if circuit.joined(ours, theirs):
                cause = (
                    f"{capital(ours)} shares a line with {theirs}, and would disturb the readers"
                )
                yield refusal("mux", cause, "Give it its own GPIO", circuit.signals_at(ours))


def _channels(circuit: Circuit, spi_muxes: list[Part]) -> Iterator[Violation]:
    channels_of: dict[int, list[Terminal]] = {}
    for each in circuit.all(Sort.MUX):
        for channel in (each[f"C{number}"] for number in range(16)):
            pods = sorted({end.pod for end in circuit.terminals_with(channel) if end.pod})
            if len(pods) > 1:
                cause = f"Pods {pods[0]} and {pods[1]} are both on {channel}"
                yield refusal("mux", cause, "Wire pod 1 to C0, pod 2 to C1, and so on")
            for pod in pods if each in spi_muxes else ():
                channels_of.setdefault(pod, []).append(channel)
    for pod in circuit.build.pod_numbers:
        channels = channels_of.get(pod, [])
        if len(channels) != len(spi_muxes) or len({channel.pin for channel in channels}) > 1:
            cause = f"Pod {pod} is on {', '.join(map(str, channels)) or 'no reader mux'}"
            cure = f"Wire it to C{circuit.build.channel(pod)} of all four reader muxes"
            yield refusal("mux", cause, cure)


def i2c(circuit: Circuit) -> Iterator[Violation]:
    screens, boards = circuit.all(Sort.SCREEN), circuit.all(Sort.LAMP_BOARD)
    first_at: dict[tuple[Net, float], Part] = {}
    for device in screens + boards:
        first = first_at.setdefault((circuit.net(device["SDA"]), device.value), device)
        if first is not device:
            cause = f"{capital(first)} and {device} both answer at {int(device.value):#04x}"
            cure = "Bridge A0 on the green board and A1 on the blue, and no other pad"
            yield refusal("i2c", cause, cure, circuit.signals_at(device["SDA"]))
    for board in boards:
        if board.value == _ALL_CALL:
            cause = f"{capital(board)} is at {_ALL_CALL:#04x}, where every lamp board answers"
            yield refusal("i2c", cause, "Open its bridges A4 and A5")
        for pin in ("SDA", "SCL"):
            if any(circuit.joined(board[pin], screen[pin]) for screen in screens):
                cause = f"{capital(board[pin])} is on the OLED's bus, where frames would delay it"
                cure = "Give the lamp boards two GPIOs of their own"
                yield refusal("i2c", cause, cure, circuit.signals_at(board[pin]))


def spi(circuit: Circuit) -> Iterator[Violation]:
    hertz = circuit.build.spi_hz
    if not 0 < hertz <= FASTEST_HZ:
        cause = f"SCK cannot run at {hertz} Hz"
        yield refusal("spi", cause, f"Use {SAFE_HZ}, or at most {FASTEST_HZ}", ("sck",))

    metres = max((cable.value for cable in circuit.all(Sort.CABLE)), default=0)
    too_long = f"A pod's cable of {metres:g} m is too long for"
    if metres > LONGEST_METRES:
        yield refusal("spi", f"{too_long} SPI", f"Shorten it to {LONGEST_METRES} m or less")
    elif metres > LONG_METRES and hertz > SAFE_HZ:
        cure = f"Use {SAFE_HZ} Hz, or shorten it to {LONG_METRES} m"
        yield refusal("spi", f"{too_long} SCK at {hertz} Hz", cure, ("sck",))
    elif metres > LONG_METRES:
        cause = f"A pod's cable of {metres:g} m is longer than the design's {LONG_METRES} m"
        yield warning("spi", cause, f"Keep SCK at {SAFE_HZ} Hz, and test the farthest pod")

    first_on: dict[Net, Terminal] = {}
    for miso in (reader["MISO"] for reader in circuit.all(Sort.READER)):
        for net in (circuit.net(miso), *(far for _, far in circuit.resistors_at(miso))):
            if (first := first_on.setdefault(net, miso)) != miso:
                cause = f"{capital(first)} and {miso} share a wire, which either may hold"
                yield refusal("spi", cause, "Give each its own channel of the MISO mux", ("miso",))


def size(circuit: Circuit) -> Iterator[Violation]:
    if not 1 <= (fields := circuit.build.fields) <= MOST_FIELDS:
        yield refusal("size", f"The readers cannot have {fields} fields on at once", "Use 1 or 2")
    outputs = [regulator["VOUT"] for regulator in circuit.all(Sort.REGULATOR)]
    for supply in (reader["3.3V"] for reader in circuit.all(Sort.READER) if reader.pod):
        if not any(circuit.joined(supply, output) for output in outputs):
            cause = f"{capital(supply)} is not fed by the regulator"
            yield refusal("size", cause, "Wire pin 2 of its socket to the regulator's VOUT")
