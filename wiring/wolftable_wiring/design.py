"""The circuit of each build, link by link, in the order in which it is soldered.

Capacitors are numbered from C21, because C0 to C15 are the multiplexers' channels.
"""

from dataclasses import dataclass, field

from wolftable_wiring.build import (
    BUTTON_ADDRESS,
    LAMP_BOARDS,
    READER_ADDRESS,
    SCREEN_ADDRESSES,
    Build,
)
from wolftable_wiring.circuit import (
    IDLE,
    PI_3V3,
    PI_5V,
    PI_GROUND,
    Circuit,
    Draw,
    Link,
    Part,
    Sort,
    Stage,
    Terminal,
    gpio,
    supply_pin,
)

GROUND = Terminal("ground strip")
POWER = Terminal("3.3 V strip")
READER_POWER = Terminal("reader strip")

CABLE = ("CS", "3.3 V", "SCK", "GND", "MOSI", "MISO", "button", "red", "green", "blue")
"""The ribbon's wires from pin 1. The order keeps SCK and the lamps' PWM away from CS and MISO."""
SPI_WIRES = ("SCK", "MOSI", "MISO", "CS")
ADDRESS_PINS = ("S0", "S1", "S2", "S3")

SCREENS = {
    "ssd1309": '2.42" SSD1309 OLED',
    "ssd1306": '0.96" SSD1306 OLED',
    "sh1106": '1.3" SH1106 OLED',
}
RGB_LED = "common-cathode RGB LED"
NANO, MICRO = 1e-9, 1e-6


def circuit(build: Build) -> Circuit:
    bench = _Bench(build)
    _pi(bench)
    _screen(bench)
    if build.kind == "starter":
        _shared_reader(bench)
        for seat in build.pod_numbers:
            _seat(bench, seat)
    else:
        _regulator(bench)
        muxes = {**_reader_muxes(bench), "button": _button_mux(bench)}
        boards = _lamp_boards(bench)
        for pod in build.pod_numbers:
            socket = _socket(bench, pod, muxes, boards)
            _cable(bench, socket, _pod(bench, pod))
    return Circuit(build, tuple(bench.parts), tuple(bench.links))


@dataclass
class _Bench:
    build: Build
    parts: list[Part] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    stage: Stage = Stage.STRIPS
    pod: int = 0

    def begin(self, stage: Stage, pod: int = 0) -> None:
        self.stage, self.pod = stage, pod

    def pi(self, signal: str) -> Terminal:
        return gpio(self.build.pins[signal])

    def add(self, name: str, sort: Sort, model: str, value: float = 0, draw: Draw = IDLE) -> Part:
        self.parts.append(Part(name, sort, model, value, self.pod, draw))
        return self.parts[-1]

    def wire(self, start: Terminal, end: Terminal, note: str = "") -> None:
        self.links.append(Link(start, end, self.stage, self.pod, None, note))

    def resistor(
        self, name: str, ohms: int, start: Terminal, end: Terminal, note: str = ""
    ) -> None:
        model = f"{ohms / 1000:g} kΩ" if ohms >= 1000 else f"{ohms} Ω"
        part = Part(name, Sort.RESISTOR, model, ohms, self.pod)
        self.links.append(Link(start, end, self.stage, self.pod, part, note))

    def capacitor(self, name: str, farads: float, plus: Terminal, minus: Terminal) -> None:
        model = f"{farads / MICRO:g} µF" if farads >= MICRO else f"{farads / NANO:g} nF"
        part = Part(name, Sort.CAPACITOR, model, farads, self.pod)
        self.links.append(Link(plus, minus, self.stage, self.pod, part))

    def power(self, module: Part) -> None:
        self.wire(module["GND"], GROUND)
        self.wire(module["VCC"], POWER)

    def steady(self, number: int, line: Terminal) -> None:
        """Holds a button's line high, and smooths what a long lead picks up."""
        self.resistor(f"R{number}", 10_000, line, POWER)
        self.capacitor(f"C{number}", 100 * NANO, line, GROUND)

    def reader(self, ground: Terminal, power: Terminal) -> Part:
        reader = self.add("RC522", Sort.READER, "RC522", draw=Draw(15.5, 21))
        self.wire(reader["GND"], ground)
        self.wire(reader["3.3V"], power)
        self.capacitor("C21", 10 * MICRO, reader["3.3V"], reader["GND"])
        self.capacitor("C22", 100 * NANO, reader["3.3V"], reader["GND"])
        return reader


def _pi(bench: _Bench) -> None:
    bench.add("Pi", Sort.PI, "Raspberry Pi 4", draw=Draw(600, 1250))
    bench.add("power supply", Sort.SUPPLY, "5.1 V 3 A supply", 3000)
    bench.add("speaker", Sort.SPEAKER, "USB speaker", draw=Draw(100, 500))
    bench.wire(PI_GROUND, GROUND)
    bench.wire(supply_pin(25), GROUND, "A second ground, beside the SPI pins")
    bench.wire(PI_3V3, POWER)


def _screen(bench: _Bench) -> None:
    bench.begin(Stage.SCREEN)
    model = SCREENS[bench.build.display]
    screen = bench.add("OLED", Sort.SCREEN, model, SCREEN_ADDRESSES[0], Draw(60, 290))
    bench.power(screen)
    bench.wire(screen["SDA"], bench.pi("oled_sda"), "May be printed DIN or D1")
    bench.wire(screen["SCL"], bench.pi("oled_scl"), "May be printed SCK, CLK or D0")
    bench.wire(screen["RES"], bench.pi("oled_reset"), "Only if it has the pin (or RST)")
    bench.resistor("R10", 10_000, screen["RES"], POWER, "Only on a 7-pin module")
    bench.wire(screen["CS"], GROUND, "Only on a 7-pin module")
    bench.wire(screen["DC"], GROUND, "Only on a 7-pin module")

    button = bench.add("TABLE button", Sort.BUTTON, "push button")
    bench.wire(button["leg A"], bench.pi("table_button"))
    bench.resistor("R11", 330, button["leg B"], GROUND)
    bench.steady(100, button["leg A"])


def _shared_reader(bench: _Bench) -> None:
    bench.begin(Stage.READER)
    reader = bench.reader(GROUND, POWER)
    bench.wire(reader["SDA"], bench.pi("cs"), "This is CS; may be printed SS or NSS")
    for wire in ("SCK", "MOSI", "MISO"):
        bench.wire(reader[wire], bench.pi(wire.lower()))
    bench.wire(reader["RST"], bench.pi("reader_on"))


def _seat(bench: _Bench, seat: int) -> None:
    bench.begin(Stage.SEAT, seat)
    button = bench.add("button", Sort.BUTTON, "soft silicone button")
    led = bench.add("LED", Sort.LED, "blue LED")
    line = bench.pi(f"button_{seat}")
    bench.wire(led["cathode"], GROUND, "Short leg; the lead's first wire")
    bench.resistor("R1", 330, button["leg B"], led["cathode"], "At the seat")
    bench.wire(button["leg A"], line, "The lead's second wire")
    bench.resistor(
        "R2", 330, led["blue"], bench.pi(f"led_{seat}"), "Long leg; the third wire, R2 at the hub"
    )
    bench.steady(100 + seat, line)


def _regulator(bench: _Bench) -> None:
    bench.begin(Stage.REGULATOR)
    regulator = bench.add("regulator", Sort.REGULATOR, "3.3 V 1 A regulator", 3.3)
    bench.wire(regulator["GND"], GROUND)
    bench.wire(regulator["VIN"], PI_5V, "The only wire that carries 5 V")
    bench.wire(regulator["VOUT"], READER_POWER, "Never to the 3.3 V strip")
    bench.capacitor("C23", 220 * MICRO, regulator["VIN"], GROUND)
    bench.capacitor("C24", 100 * MICRO, READER_POWER, GROUND)
    bench.resistor("R12", 330, READER_POWER, GROUND, "Empties the strip for a reset")
    bench.resistor("R13", 4700, regulator["EN"], GROUND, "EN may be printed SHDN")
    bench.wire(regulator["EN"], bench.pi("reader_on"), "Only after R13, or the Pi's pin sees 5 V")


def _reader_muxes(bench: _Bench) -> dict[str, Part]:
    bench.begin(Stage.READER_MUXES)
    muxes = {wire: _mux(bench, f"{wire} mux") for wire in SPI_WIRES}
    shared = zip((*ADDRESS_PINS, "EN"), (*READER_ADDRESS, "reader_enable"), strict=True)
    for pin, signal in shared:
        previous = bench.pi(signal)
        for mux in muxes.values():
            bench.wire(mux[pin], previous)
            previous = mux[pin]
    bench.resistor("R14", 10_000, muxes["SCK"]["EN"], POWER)
    for name, wire in (("R15", "SCK"), ("R16", "MOSI"), ("R17", "CS")):
        bench.resistor(name, 100, muxes[wire]["SIG"], bench.pi(wire.lower()))
    bench.wire(muxes["MISO"]["SIG"], bench.pi("miso"))
    bench.resistor("R18", 10_000, muxes["MISO"]["SIG"], GROUND, "An empty socket then reads 0")
    return muxes


def _button_mux(bench: _Bench) -> Part:
    bench.begin(Stage.BUTTON_MUX)
    mux = _mux(bench, "button mux")
    bench.wire(mux["EN"], GROUND)
    for pin, signal in zip(ADDRESS_PINS, BUTTON_ADDRESS, strict=True):
        bench.wire(mux[pin], bench.pi(signal))
    bench.resistor("R19", 330, mux["SIG"], bench.pi("button_signal"))
    return mux


def _mux(bench: _Bench, name: str) -> Part:
    mux = bench.add(name, Sort.MUX, "CD74HC4067", draw=Draw(0.5, 1))
    bench.power(mux)
    return mux


def _lamp_boards(bench: _Bench) -> dict[str, Part]:
    bench.begin(Stage.LAMP_BOARDS)
    boards = {}
    sda, scl = bench.pi("lamp_sda"), bench.pi("lamp_scl")
    for colour, address in LAMP_BOARDS.items():
        board = bench.add(f"{colour} board", Sort.LAMP_BOARD, "PCA9685", address, Draw(7, 10))
        bench.power(board)
        bench.wire(board["OE"], GROUND)
        bench.wire(board["SDA"], sda)
        bench.wire(board["SCL"], scl)
        boards[colour], sda, scl = board, board["SDA"], board["SCL"]
    return boards


def _socket(bench: _Bench, pod: int, muxes: dict[str, Part], boards: dict[str, Part]) -> Part:
    bench.begin(Stage.SOCKET, pod)
    socket = bench.add("socket", Sort.CONNECTOR, "2x5 box header")
    channel = bench.build.channel(pod)
    ends = {
        "3.3 V": READER_POWER,
        "GND": GROUND,
        **{wire: mux[f"C{channel}"] for wire, mux in muxes.items()},
        **{colour: board[f"PWM {channel}"] for colour, board in boards.items()},
    }
    for wire in CABLE:
        bench.wire(socket[_PIN_OF[wire]], ends[wire])
    bench.steady(100 + pod, socket[_PIN_OF["button"]])
    return socket


def _pod(bench: _Bench, pod: int) -> Part:
    bench.begin(Stage.POD, pod)
    header = bench.add("box header", Sort.CONNECTOR, "2x5 box header")
    pin = {wire: header[_PIN_OF[wire]] for wire in CABLE}

    reader = bench.reader(pin["GND"], pin["3.3 V"])
    bench.wire(reader["SDA"], pin["CS"], "This is CS; may be printed SS or NSS")
    bench.wire(reader["SCK"], pin["SCK"])
    bench.wire(reader["MOSI"], pin["MOSI"])
    bench.resistor("R1", 100, reader["MISO"], pin["MISO"])
    bench.resistor("R2", 10_000, reader["SDA"], reader["3.3V"])
    bench.resistor("R3", 10_000, reader["RST"], reader["3.3V"])
    bench.resistor("R4", 10_000, reader["SCK"], reader["GND"])
    bench.resistor("R5", 10_000, reader["MOSI"], reader["GND"])

    button = bench.add("button", Sort.BUTTON, "soft silicone button")
    bench.wire(button["leg A"], pin["button"])
    bench.resistor("R6", 330, button["leg B"], pin["GND"])

    led = bench.add("LED", Sort.LED, RGB_LED)
    bench.wire(led["cathode"], pin["GND"], "The longest leg")
    for name, ohms, colour in (("R7", 330, "red"), ("R8", 100, "green"), ("R9", 100, "blue")):
        bench.resistor(name, ohms, led[colour], pin[colour])
    return header


def _cable(bench: _Bench, socket: Part, header: Part) -> None:
    bench.begin(Stage.CABLE, socket.pod)
    bench.add("cable", Sort.CABLE, "10-way ribbon", bench.build.cable_metres)
    for pin in _PIN_OF.values():
        bench.wire(socket[pin], header[pin])


_PIN_OF = {wire: f"pin {number}" for number, wire in enumerate(CABLE, start=1)}
