"""The pins and buses that common overlays take. Their reference is `overlays/README` on a Pi."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace

from wolftable.tools.install.config_txt import Model

Parameters = Mapping[str, str]

SPI0, SPI0_MISO, SPI0_CE0 = (8, 9, 10, 11), 9, 8
I2C1 = (2, 3)
I2S = (18, 19, 20, 21)
UART = (14, 15)

_PI_4, _PI_5, _PI_4_AND_5 = (4,), (5,), (4, 5)
_SOUND_CARD = re.compile(
    r"(hifiberry|iqaudio|justboom|allo|audioinjector|dionaudio|i2s|adau\d+|rpi-(dac|digi|codec))"
    r"(?!-gpio28|-mmap).*|.*-(dac|amp|codec|soundcard)|pisound|fe-pi-audio|i-sabre-q2m"
    r"|tc358743-audio|superaudioboard|cirrus-wm5102|seeed-.*|respeaker-.*"
)
_NAMES_A_PIN = re.compile(r"(.*[_-])?(gpio|pin|gpiopin)|(reset|led|touch)gpio|interrupt|penirq")
_PIN_PAIR = re.compile(r"pins_(\d{1,2})_(\d{1,2})")
_ON_SPI0_CE0 = re.compile(r"(s\d\d-)?spi0-0(-present)?")


@dataclass(frozen=True)
class I2cBus:
    number: int


@dataclass(frozen=True)
class I2cAddress:
    bus: int
    address: int


Resource = int | I2cBus | I2cAddress
"""What only one user can have. A number is a GPIO."""


def is_on(value: str) -> bool:
    return value not in ("off", "no", "n", "false", "0", "disabled")


def number_in(value: str) -> int | None:
    if re.fullmatch("0x[0-9a-f]+", value):
        return int(value, 16)
    return int(value) if value.isdecimal() else None


@dataclass(frozen=True)
class Overlay:
    """What an overlay takes, as its parameters decide."""

    fixed: tuple[int, ...] = ()
    movable: Mapping[str, int | None] = field(default_factory=dict)
    """Each parameter that names a pin, and its default."""
    pair: tuple[int, ...] = ()
    """Its pins, unless a parameter such as `pins_4_5` chooses others."""
    adds: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    """The pins that a switch takes as well."""
    frees: Mapping[str, str] = field(default_factory=dict)
    """The movable pin that a switch does without."""
    bus: int | None = None
    """The I2C bus that it makes. With 0, the kernel finds a free number."""
    address: int | None = None
    """Of its chip, on the I2C bus that it shares."""
    chip_select: int | None = None
    """Of its chip, on SPI0. The table's readers are on 0, and the other one is free."""
    generations: Collection[int] = range(1, 6)
    """The Pis that load it."""

    def takes(self, parameters: Parameters) -> Iterator[Resource | None]:
        switches = [name for name, value in parameters.items() if is_on(value)]

        def number(name: str, default: int | None) -> int | None:
            return number_in(parameters[name]) if name in parameters else default

        yield from self.fixed
        freed = {self.frees.get(switch) for switch in switches}
        yield from (number(name, pin) for name, pin in self.movable.items() if name not in freed)
        pairs = [map(int, found.groups()) for found in map(_PIN_PAIR.fullmatch, switches) if found]
        yield from pairs[-1] if pairs and self.pair else self.pair
        yield from (pin for switch in switches for pin in self.adds.get(switch, ()))
        is_on_ce0 = self.chip_select is not None and number("cs", self.chip_select) == 0
        if is_on_ce0 or any(map(_ON_SPI0_CE0.fullmatch, switches)):
            yield SPI0_CE0
        if self.bus is not None and (bus := number("bus", self.bus)):
            yield I2cBus(bus)
        if address := number("addr", self.address):
            buses = [name[3:] for name in switches if re.fullmatch(r"i2c(\d|_csi_dsi\d?)", name)]
            yield I2cAddress((number_in(buses[-1]) or 0) if buses else 1, address)


class _Spi0(Overlay):
    """An overlay that rearranges the readers' own bus. It takes what it moves or gives up."""

    def takes(self, parameters: Parameters) -> Iterator[Resource | None]:
        yield from (pin for pin in super().takes(parameters) if pin != SPI0_CE0)
        if self.fixed or number_in(parameters.get("cs0_pin", "8")) != SPI0_CE0:
            yield SPI0_CE0


class _I2c1(Overlay):
    """An overlay that rearranges the screen's own bus, which is harmless if it stays in place."""

    def takes(self, parameters: Parameters) -> Iterator[Resource | None]:
        if (pins := tuple(super().takes(parameters))) != I2C1:
            yield from (*pins, I2cBus(1))


def _pins(**defaults: int | None) -> Overlay:
    return Overlay(movable=defaults)


def _on_spi0(chip_select: int, **defaults: int | None) -> Overlay:
    return Overlay(movable=defaults, chip_select=chip_select)


def _spi_buses() -> Iterator[tuple[str, Overlay]]:
    """A bus has an overlay for each number of chip selects."""
    buses = (
        ("spi1-{}cs", (19, 20, 21), (18, 17, 16), range(1, 6)),
        ("spi2-{}cs", (1, 2, 3), (0, 24), _PI_5),
        ("spi3-{}cs", (1, 2, 3), (0, 24), _PI_4),
        ("spi4-{}cs", (5, 6, 7), (4, 25), _PI_4),
        ("spi5-{}cs", (13, 14, 15), (12, 26), _PI_4_AND_5),
        ("spi6-{}cs", (19, 20, 21), (18, 27), _PI_4),
        ("spi2-{}cs-pi5", (1, 2, 3), (0, 24), _PI_5),
        ("spi3-{}cs-pi5", (5, 6, 7), (4, 25), _PI_5),
    )
    for name, wires, selects, generations in buses:
        for count in range(1, len(selects) + 1):
            movable = {f"cs{index}_pin": pin for index, pin in enumerate(selects[:count])}
            yield name.format(count), Overlay(wires, movable, generations=generations)


def _uart(transmit: int, generations: Collection[int]) -> Overlay:
    handshake = (transmit + 2, transmit + 3)
    adds = {"ctsrts": handshake, "rs485": handshake}
    return Overlay((transmit, transmit + 1), adds=adds, generations=generations)


_NO_MISO = {"no_miso": (SPI0_MISO,)}
_SOFTWARE_I2C = Overlay(movable={"i2c_gpio_sda": 23, "i2c_gpio_scl": 24}, bus=0)
_SMALL_TFT = _on_spi0(0, dc_pin=24, reset_pin=25, led_pin=18)
_SPI_OLED = _on_spi0(0, dc_pin=24, reset_pin=25)

_OVERLAYS: dict[str, Overlay] = {
    # Buttons, lights, fans and power boards
    "act-led": _pins(gpio=None),
    "gpio-charger": _pins(gpio=4),
    "gpio-fan": _pins(gpiopin=12),
    "gpio-hog": _pins(gpio=26),
    "gpio-key": _pins(gpio=3),
    "gpio-led": _pins(gpio=19),
    "gpio-poweroff": _pins(gpiopin=26),
    "gpio-shutdown": _pins(gpio_pin=3),
    "pwm-gpio-fan": _pins(fan_gpio=18),
    "rotary-encoder": _pins(pin_a=4, pin_b=17),
    "sunfounder-pipower3": _pins(poweroff_pin=26),
    "sunfounder-pironman5": _pins(ir_pins=13),
    "wittypi": _pins(led_gpio=17),
    "ws2812-pio": Overlay(movable={"gpio": 4}, generations=_PI_5),
    # Sensors, infrared and PWM
    "dht11": _pins(gpiopin=4),
    "gpio-ir": _pins(gpio_pin=18),
    "gpio-ir-tx": _pins(gpio_pin=18),
    "pps-gpio": _pins(gpiopin=18),
    "pwm": _pins(pin=18),
    "pwm-2chan": _pins(pin=18, pin2=19),
    "pwm-gpio": _pins(gpio=4),
    "pwm-ir-tx": _pins(gpio_pin=18),
    "pwm-pio": Overlay(movable={"gpio": 4}, generations=_PI_5),
    "w1-gpio": _pins(gpiopin=4),
    "w1-gpio-pullup": _pins(gpiopin=4, extpullup=5),
    # Sound that takes more than I2S, or something else
    "audremap": Overlay(pair=(12, 13)),
    "googlevoicehat-soundcard": Overlay((*I2S, 16)),
    "max98357a": Overlay(I2S, {"sdmode-pin": 4}, frees={"no-sdmode": "sdmode-pin"}),
    # I2C
    "i2c-gpio": _SOFTWARE_I2C,
    "i2c-rtc-gpio": _SOFTWARE_I2C,
    "i2c0-pi5": Overlay(pair=(0, 1), generations=_PI_5),
    "i2c1": _I2c1(pair=I2C1),
    "i2c2-pi5": Overlay(pair=(4, 5), generations=_PI_5),
    "i2c3": Overlay(pair=(4, 5), bus=3, generations=_PI_4),
    "i2c3-pi5": Overlay(pair=(6, 7), bus=3, generations=_PI_5),
    "i2c4": Overlay(pair=(8, 9), generations=_PI_4),
    "i2c5": Overlay(pair=(12, 13), generations=_PI_4),
    "i2c6": Overlay(pair=(22, 23), generations=_PI_4),
    "goodix": _pins(interrupt=4, reset=17),
    "i2c-pwm-pca9685a": Overlay(address=0x40),
    "ilitek251x": _pins(interrupt=4),
    "mcp23017": Overlay(movable={"gpiopin": 4}, frees={"noints": "gpiopin"}),
    "sc16is750-i2c": _pins(int_pin=24),
    "sc16is752-i2c": _pins(int_pin=24),
    "ssd1306": Overlay(address=0x3C),
    # SPI
    **dict(_spi_buses()),
    "spi0-0cs": _Spi0((SPI0_CE0,), adds=_NO_MISO),
    "spi0-1cs": _Spi0(movable={"cs0_pin": 8}, adds=_NO_MISO),
    "spi0-1cs-inverted": _Spi0((SPI0_CE0,), {"cs0_pin": 8}, adds=_NO_MISO),
    **dict.fromkeys(
        ("spi0-2cs", "spi0-cs"), _Spi0(movable={"cs0_pin": 8, "cs1_pin": 7}, adds=_NO_MISO)
    ),
    "ads7846": _on_spi0(1, penirq=None),
    "at86rf233": _on_spi0(0, interrupt=23, reset=24, sleep=25),
    "enc28j60": _on_spi0(0, int_pin=25),
    "mcp2515-can0": _on_spi0(0, interrupt=25),
    "mcp2515-can1": _on_spi0(1, interrupt=25),
    "qca7000": _on_spi0(0, int_pin=23),
    "sc16is752-spi0": _on_spi0(0, int_pin=24),
    "w5500": _on_spi0(0, int_pin=25),
    # Serial ports
    "uart0": _pins(txd0_pin=14, rxd0_pin=15),
    "uart1": _pins(txd1_pin=14, rxd1_pin=15),
    **{f"uart{number}": _uart(4 * (number - 2), _PI_4) for number in range(2, 6)},
    **{f"uart{number}-pi5": _uart(4 * (number - 1), _PI_5) for number in range(1, 5)},
    "uart0-pi5": _uart(14, _PI_5),
    # Displays
    **dict.fromkeys(("adafruit18", "adafruit-st7735r"), _SMALL_TFT),
    **dict.fromkeys(("sh1106-spi", "ssd1306-spi", "ssd1331-spi", "ssd1351-spi"), _SPI_OLED),
    "gc9a01": Overlay((18, 25, 27), chip_select=0),
    **dict.fromkeys(
        ("minipitft13", "pitft22", "pitft28-capacitive"), Overlay((25,), chip_select=0)
    ),
    **dict.fromkeys(("pitft28-resistive", "pitft35-resistive"), Overlay((24, 25), chip_select=0)),
    **dict.fromkeys(
        ("mhs35", "piscreen", "tft35a", "waveshare35a"), Overlay((17, 24, 25), chip_select=0)
    ),
    **dict.fromkeys(
        ("dpi18", "vc4-kms-dpi-generic", "vc4-kms-vga666", "vga666"), Overlay(tuple(range(2, 22)))
    ),
    **dict.fromkeys(("dpi24", "vc4-kms-dpi-hyperpixel4"), Overlay(tuple(range(28)))),
    "hyperpixel4": Overlay((*range(18), *range(19, 26), 27)),
    "sdio": Overlay(tuple(range(22, 28))),
}


def takes(name: str, parameters: Parameters, model: Model) -> set[Resource]:
    """What an overlay takes on this model of Pi. One that it cannot load takes nothing."""
    overlay = _look_up(name, model) or _guess(name, parameters)
    if model.generation not in overlay.generations:
        return set()
    return {each for each in overlay.takes(parameters) if each is not None}


def _look_up(name: str, model: Model) -> Overlay | None:
    if model.generation == 5 and name.startswith(("spi", "i2c0", "uart0", "uart1")):
        name = f"{name}-pi5" if f"{name}-pi5" in _OVERLAYS else name  # The firmware swaps it in.
    if name not in _OVERLAYS and (plain := _OVERLAYS.get(name.removesuffix("-pi5"))):
        return replace(plain, generations=_PI_5)
    return _OVERLAYS.get(name)


def _guess(name: str, parameters: Parameters) -> Overlay:
    """Any other overlay takes the pins that its parameters name, and a sound card takes I2S."""
    movable = dict.fromkeys(filter(_NAMES_A_PIN.fullmatch, parameters))
    return Overlay(I2S if _SOUND_CARD.fullmatch(name) else (), movable)
