"""The circuit of each build, link by link, in the order in which it is soldered.

Capacitors are numbered from C21, because C0 to C15 are the multiplexers' channels.
"""

from dataclasses import dataclass, field

from wolftable_wiring.build import (
    BUTTON_ADDRESS,
    LAMP_BOARDS,
    LAMP_ENABLE,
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
    draft = _Draft(build)
    _pi(draft)
    _screen(draft)
    if build.kind == "starter":
        _shared_reader(draft)
        for seat in build.pod_numbers:
            _seat(draft, seat)
    else:
        _regulator(draft)
        muxes = {**_reader_muxes(draft), "button": _button_mux(draft)}
        boards = _lamp_boards(draft)
        for pod in build.pod_numbers:
            socket = _socket(draft, pod, muxes, boards)
            _cable(draft, socket, _pod(draft, pod))
    return Circuit(build, tuple(draft.parts), tuple(draft.links))


@dataclass
class _Draft:
    """A circuit being put together. What is added belongs to the current stage and pod."""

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

    def pull_up(self, number: int, line: Terminal) -> None:
        """Pulls up a button's line, and smooths what a long lead picks up."""
        self.resistor(f"R{number}", 10_000, line, POWER)
        self.capacitor(f"C{number}", 100 * NANO, line, GROUND)

    def reader(self, ground: Terminal, power: Terminal) -> Part:
        reader = self.add("RC522", Sort.READER, "RC522", draw=Draw(15.5, 21))
        self.wire(reader["GND"], ground)
        self.wire(reader["3.3V"], power)
        self.capacitor("C21", 10 * MICRO, reader["3.3V"], reader["GND"])
        self.capacitor("C22", 100 * NANO, reader["3.3V"], reader["GND"])
        return reader


def _pi(draft: _Draft) -> None:
    draft.add("Pi", Sort.PI, "Raspberry Pi 4", draw=Draw(600, 1250))
    draft.add("power supply", Sort.SUPPLY, "5.1 V 3 A supply", 3000)
    draft.add("speaker", Sort.SPEAKER, "USB speaker", draw=Draw(100, 500))
    draft.wire(PI_GROUND, GROUND)
    draft.wire(supply_pin(25), GROUND, "A second ground, beside the SPI pins")
    draft.wire(PI_3V3, POWER)


def _screen(draft: _Draft) -> None:
    draft.begin(Stage.SCREEN)
    model = SCREENS[draft.build.display]
    screen = draft.add("OLED", Sort.SCREEN, model, SCREEN_ADDRESSES[0], Draw(60, 290))
    draft.power(screen)
    draft.wire(screen["SDA"], draft.pi("oled_sda"), "May be printed DIN or D1")
    draft.wire(screen["SCL"], draft.pi("oled_scl"), "May be printed SCK, CLK or D0")
    draft.wire(screen["RES"], draft.pi("oled_reset"), "Only if it has the pin (or RST)")
    draft.resistor("R10", 10_000, screen["RES"], POWER, "Only on a 7-pin module")
    draft.wire(screen["CS"], GROUND, "Only on a 7-pin module")
    draft.wire(screen["DC"], GROUND, "Only on a 7-pin module")

    button = draft.add("TABLE button", Sort.BUTTON, "push button")
    draft.wire(button["leg A"], draft.pi("table_button"))
    draft.resistor("R11", 330, button["leg B"], GROUND)
    draft.pull_up(100, button["leg A"])


def _shared_reader(draft: _Draft) -> None:
    draft.begin(Stage.READER)
    reader = draft.reader(GROUND, POWER)
    draft.wire(reader["SDA"], draft.pi("cs"), "This is CS; may be printed SS or NSS")
    for wire in ("SCK", "MOSI", "MISO"):
        draft.wire(reader[wire], draft.pi(wire.lower()))
    draft.wire(reader["RST"], draft.pi("reader_on"))
    draft.resistor("R18", 10_000, reader["MISO"], GROUND, "A missing reader then reads 0")


def _seat(draft: _Draft, seat: int) -> None:
    draft.begin(Stage.SEAT, seat)
    button = draft.add("button", Sort.BUTTON, "soft silicone button")
    led = draft.add("LED", Sort.LED, "blue LED")
    line = draft.pi(f"button_{seat}")
    draft.wire(led["cathode"], GROUND, "Short leg; the lead's first wire")
    draft.resistor("R1", 330, button["leg B"], led["cathode"], "At the seat")
    draft.wire(button["leg A"], line, "The lead's second wire")
    draft.resistor(
        "R2", 330, led["blue"], draft.pi(f"led_{seat}"), "Long leg; the third wire, R2 at the hub"
    )
    draft.pull_up(100 + seat, line)


def _regulator(draft: _Draft) -> None:
    draft.begin(Stage.REGULATOR)
    regulator = draft.add("regulator", Sort.REGULATOR, "3.3 V 1 A regulator", 3.3)
    draft.wire(regulator["GND"], GROUND)
    draft.wire(regulator["VIN"], PI_5V, "The only wire that carries 5 V")
    draft.wire(regulator["VOUT"], READER_POWER, "Never to the 3.3 V strip")
    draft.capacitor("C23", 220 * MICRO, regulator["VIN"], GROUND)
    draft.capacitor("C24", 22 * MICRO, READER_POWER, GROUND)
    draft.resistor("R12", 330, READER_POWER, GROUND, "Empties the strip for a reset")
    draft.resistor("R13", 4700, regulator["SHDN"], GROUND, "May be printed EN")
    draft.wire(regulator["SHDN"], draft.pi("reader_on"), "Only after R13, or the Pi's pin sees 5 V")


def _reader_muxes(draft: _Draft) -> dict[str, Part]:
    draft.begin(Stage.READER_MUXES)
    muxes = {wire: _mux(draft, f"{wire} mux") for wire in SPI_WIRES}
    shared = zip((*ADDRESS_PINS, "EN"), (*READER_ADDRESS, "reader_enable"), strict=True)
    for pin, signal in shared:
        previous = draft.pi(signal)
        for mux in muxes.values():
            draft.wire(mux[pin], previous)
            previous = mux[pin]
    draft.resistor("R14", 10_000, muxes["SCK"]["EN"], POWER)
    for name, wire in (("R15", "SCK"), ("R16", "MOSI"), ("R17", "CS")):
        draft.resistor(name, 100, muxes[wire]["SIG"], draft.pi(wire.lower()))
    draft.wire(muxes["MISO"]["SIG"], draft.pi("miso"))
    draft.resistor("R18", 10_000, muxes["MISO"]["SIG"], GROUND, "An empty socket then reads 0")
    return muxes


def _button_mux(draft: _Draft) -> Part:
    draft.begin(Stage.BUTTON_MUX)
    mux = _mux(draft, "button mux")
    draft.wire(mux["EN"], GROUND)
    for pin, signal in zip(ADDRESS_PINS, BUTTON_ADDRESS, strict=True):
        draft.wire(mux[pin], draft.pi(signal))
    draft.resistor("R19", 330, mux["SIG"], draft.pi("button_signal"))
    return mux


def _mux(draft: _Draft, name: str) -> Part:
    mux = draft.add(name, Sort.MUX, "CD74HC4067", draw=Draw(0.5, 1))
    draft.power(mux)
    return mux


def _lamp_boards(draft: _Draft) -> dict[str, Part]:
    draft.begin(Stage.LAMP_BOARDS)
    boards = {}
    sda, scl = draft.pi("lamp_sda"), draft.pi("lamp_scl")
    can_blank = LAMP_ENABLE in draft.build.pins
    enable = draft.pi(LAMP_ENABLE) if can_blank else GROUND
    for colour, address in LAMP_BOARDS.items():
        board = draft.add(f"{colour} board", Sort.LAMP_BOARD, "PCA9685", address, Draw(7, 10))
        draft.power(board)
        draft.wire(board["OE"], enable)
        draft.wire(board["SDA"], sda)
        draft.wire(board["SCL"], scl)
        boards[colour], sda, scl = board, board["SDA"], board["SCL"]
        enable = board["OE"] if can_blank else GROUND
    if can_blank:  # It has to outpull the 10 kΩ to ground that each board has on OE.
        draft.resistor("R20", 680, enable, POWER, "At this board, the last in the chain")
    return boards


def _socket(draft: _Draft, pod: int, muxes: dict[str, Part], boards: dict[str, Part]) -> Part:
    draft.begin(Stage.SOCKET, pod)
    socket = draft.add("socket", Sort.CONNECTOR, "2x5 box header")
    channel = draft.build.channel(pod)
    ends = {
        "3.3 V": READER_POWER,
        "GND": GROUND,
        **{wire: mux[f"C{channel}"] for wire, mux in muxes.items()},
        **{colour: board[f"PWM {channel}"] for colour, board in boards.items()},
    }
    for wire in CABLE:
        draft.wire(socket[_PIN_OF[wire]], ends[wire])
    draft.pull_up(100 + pod, socket[_PIN_OF["button"]])
    return socket


def _pod(draft: _Draft, pod: int) -> Part:
    draft.begin(Stage.POD, pod)
    header = draft.add("box header", Sort.CONNECTOR, "2x5 box header")
    pin = {wire: header[_PIN_OF[wire]] for wire in CABLE}

    reader = draft.reader(pin["GND"], pin["3.3 V"])
    draft.wire(reader["SDA"], pin["CS"], "This is CS; may be printed SS or NSS")
    draft.wire(reader["SCK"], pin["SCK"])
    draft.wire(reader["MOSI"], pin["MOSI"])
    draft.resistor("R1", 100, reader["MISO"], pin["MISO"])
    draft.resistor("R2", 10_000, reader["SDA"], reader["3.3V"])
    draft.resistor("R3", 10_000, reader["RST"], reader["3.3V"])
    draft.capacitor("C25", 1 * MICRO, reader["RST"], reader["GND"])  # A reset at each power-on.
    draft.resistor("R4", 10_000, reader["SCK"], reader["GND"])
    draft.resistor("R5", 10_000, reader["MOSI"], reader["GND"])

    button = draft.add("button", Sort.BUTTON, "soft silicone button")
    draft.wire(button["leg A"], pin["button"])
    draft.resistor("R6", 330, button["leg B"], pin["GND"])

    led = draft.add("LED", Sort.LED, RGB_LED)
    draft.wire(led["cathode"], pin["GND"], "The longest leg")
    for name, ohms, colour in (("R7", 330, "red"), ("R8", 100, "green"), ("R9", 100, "blue")):
        draft.resistor(name, ohms, led[colour], pin[colour])
    return header


def _cable(draft: _Draft, socket: Part, header: Part) -> None:
    draft.begin(Stage.CABLE, socket.pod)
    draft.add("cable", Sort.CABLE, "10-way ribbon", draft.build.cable_metres)
    for pin in _PIN_OF.values():
        draft.wire(socket[pin], header[pin])


_PIN_OF = {wire: f"pin {number}" for number, wire in enumerate(CABLE, start=1)}
