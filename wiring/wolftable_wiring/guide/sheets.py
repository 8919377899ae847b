"""What goes on each schematic. Pod 1, or seat 1, stands for them all."""

from wolftable_wiring.build import LAMP_BOARDS, LAMP_ENABLE
from wolftable_wiring.circuit import PI_3V3, PI_GROUND, Circuit, Stage
from wolftable_wiring.design import ADDRESS_PINS, SPI_WIRES
from wolftable_wiring.guide.schematic import Sheet

_READER_PINS = ("SDA", "SCK", "MOSI", "MISO", "RST")


def screen(circuit: Circuit) -> str:
    sheet = Sheet(circuit, circuit.part("Pi"), Stage.SCREEN)
    sheet.supplies(PI_3V3, PI_GROUND)
    sheet.module(circuit.part("OLED"), ("SDA", "SCL", "RES", "CS", "DC"))
    sheet.button(circuit.part("TABLE button"))
    return sheet.finish("The OLED and the TABLE button")


def reader(circuit: Circuit) -> str:
    sheet = Sheet(circuit, circuit.part("Pi"), Stage.READER)
    sheet.module(circuit.part("RC522"), _READER_PINS, supply="3.3V")
    return sheet.finish("The shared reader")


def seat(circuit: Circuit) -> str:
    sheet = Sheet(circuit, circuit.part("Pi"), Stage.SEAT)
    sheet.button(circuit.part("button", 1))
    sheet.led(circuit.part("LED", 1), ("blue",))
    return sheet.finish("Seat 1. The other seats differ only in their two header pins")


def regulator(circuit: Circuit) -> str:
    sheet = Sheet(circuit, circuit.part("Pi"), Stage.REGULATOR)
    sheet.module(circuit.part("regulator"), ("VIN", "SHDN"), supply="VOUT")
    return sheet.finish("The regulator. Reader 3.3 V goes to pin 2 of every socket")


def reader_muxes(circuit: Circuit) -> str:
    sheet = Sheet(circuit, circuit.part("Pi"), Stage.READER_MUXES)
    for wire in SPI_WIRES:
        sheet.module(circuit.part(f"{wire} mux"), ("SIG", *ADDRESS_PINS, "EN"), output="C0")
    return sheet.finish("The reader muxes. C1 goes to socket 2 in the same way, and so on")


def button_mux(circuit: Circuit) -> str:
    sheet = Sheet(circuit, circuit.part("Pi"), Stage.BUTTON_MUX, Stage.SOCKET)
    sheet.module(circuit.part("button mux"), ("SIG", *ADDRESS_PINS, "EN"), output="C0")
    return sheet.finish("The button mux. R101 and C101 are fitted later, with socket 1")


def lamp_boards(circuit: Circuit) -> str:
    sheet = Sheet(circuit, circuit.part("Pi"), Stage.LAMP_BOARDS)
    for colour in LAMP_BOARDS:
        sheet.module(circuit.part(f"{colour} board"), ("SDA", "SCL", "OE"), output="PWM 0")
    caption = "The lamp boards. PWM 1 goes to socket 2 in the same way, and so on"
    return sheet.finish(
        caption + ". Fit R20 at the blue board" * (LAMP_ENABLE in circuit.build.pins)
    )


def pod(circuit: Circuit) -> str:
    header = circuit.part("box header", 1)
    sheet = Sheet(circuit, header, Stage.POD)
    sheet.supplies(header["pin 2"], header["pin 4"])
    sheet.module(circuit.part("RC522", 1), _READER_PINS, supply="3.3V")
    sheet.button(circuit.part("button", 1))
    sheet.led(circuit.part("LED", 1), tuple(LAMP_BOARDS))
    return sheet.finish("A pod. They are all alike")
