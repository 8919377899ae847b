"""The lines of config.txt that take a pin or a bus from the table."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from wolftable.core.errors import InputError
from wolftable.tools.install import overlays
from wolftable.tools.install.config_txt import (
    BootConfig,
    ConfigLine,
    LoadedOverlay,
    Model,
    Parameter,
    boot_config,
    lines_in_force,
    models_called,
)
from wolftable.tools.install.overlays import I2cAddress, I2cBus, Resource, is_on, number_in
from wolftable.tools.install.system import System
from wolftable_engine.text import printable
from wolftable_wiring.boot import config_lines
from wolftable_wiring.build import (
    LAMP_BOARDS,
    LAMP_BUS,
    LAMP_ENABLE,
    SCREEN_ADDRESSES,
    SCREEN_BUS,
    Build,
)

_TAKEN_WHEN_ON = {
    "i2s": overlays.I2S,
    **dict.fromkeys(("enable_uart", "uart0", "uart0_console", "uart1"), overlays.UART),
}
_LOST_WHEN_OFF = {"spi": overlays.SPI0, "i2c_arm": overlays.I2C1}
_NAMING_A_PIN = ("act_led_gpio", "pwr_led_gpio", "cam0_reg_gpio", "cam1_reg_gpio")
_BASE_NAMES = {
    **{name: name for name in (*_TAKEN_WHEN_ON, *_LOST_WHEN_OFF, *_NAMING_A_PIN)},
    "i2c": "i2c_arm",
}
_BUS_PINS = (*overlays.SPI0, *overlays.I2C1)
_WITHOUT_LAMP_ENABLE = (
    " If the lamp boards' OE is wired to ground, keep the line, "
    f'and set {LAMP_ENABLE} = "none" under [wiring.pins].'
)

_Claim = tuple[tuple[ConfigLine, ...], set[Resource]]
"""A line, with any others that give it its parameters, and what they take."""


def clashes(system: System, config: str, text: str, build: Build) -> Iterator[str]:
    """A note for each clash, once the file `config` holds `text`."""

    @cache
    def read(name: str) -> str | None:
        with suppress(InputError):  # The firmware passes over an include that it cannot read.
            return text if name == config else system.read(name)
        return None

    ours = _resources_of(build)
    found: dict[tuple[ConfigLine, ...], set[Resource]] = {}
    for model in models_called(read("/proc/device-tree/model") or ""):
        in_force = boot_config(lines_in_force(config, read, model), _BASE_NAMES)
        for lines, resources in _claims(in_force, model, build):
            if taken := resources.intersection(ours):
                found.setdefault(lines, set()).update(taken)
    for lines in sorted(found):
        note = _note(lines, {each: name for each, name in ours.items() if each in found[lines]})
        yield note + _WITHOUT_LAMP_ENABLE * (found[lines] == {build.pins.get(LAMP_ENABLE)})


def _resources_of(build: Build) -> dict[Resource, str]:
    """All that the table needs, and what to call it."""
    pins = sorted((pin, signal) for signal, pin in build.pins.items())
    ours: dict[Resource, str] = {pin: f"GPIO{pin} ({signal})" for pin, signal in pins}
    ours[I2cBus(SCREEN_BUS)] = f"I2C bus {SCREEN_BUS} (the screen)"
    for address in SCREEN_ADDRESSES:
        ours[I2cAddress(SCREEN_BUS, address)] = f"I2C address {address:#x} (the screen)"
    if build.kind == "full":
        ours[I2cBus(LAMP_BUS)] = f"I2C bus {LAMP_BUS} (the lamps)"
        for colour, address in LAMP_BOARDS.items():
            ours[I2cAddress(LAMP_BUS, address)] = f"I2C address {address:#x} ({colour} lamps)"
    return ours


def _claims(config: BootConfig, model: Model, build: Build) -> Iterator[_Claim]:
    lamp_bus = {I2cBus(LAMP_BUS), build.pins.get("lamp_sda"), build.pins.get("lamp_scl")}
    for overlay in config.overlays:
        lines, resources = _claim_of(overlay, model)
        if not (overlay.name == "i2c-gpio" and resources == lamp_bus):
            yield lines, resources
    for name, parameter in config.base.items():
        yield (parameter.line,), set(_taken_by_setting(name, parameter.value))
    own_lines = config_lines(build)
    for line in config.gpio_lines:
        if "".join(line.text.lower().split()) not in own_lines:
            yield (line,), set(_pins_listed(line.statement[1].partition("=")[0]))


def _claim_of(overlay: LoadedOverlay, model: Model) -> _Claim:
    def taken_with(parameters: list[Parameter]) -> set[Resource]:
        return overlays.takes(overlay.name, {each.name: each.value for each in parameters}, model)

    last_words = list({each.name: each for each in overlay.parameters}.values())
    taken = taken_with(overlay.parameters)
    deciding = (
        each.line
        for each in last_words
        if taken_with([other for other in last_words if other is not each]) != taken
    )
    return tuple(dict.fromkeys([overlay.line, *deciding])), taken


def _taken_by_setting(name: str, value: str) -> tuple[int, ...]:
    if name in _NAMING_A_PIN:
        return () if (pin := number_in(value)) is None else (pin,)
    return (_TAKEN_WHEN_ON if is_on(value) else _LOST_WHEN_OFF).get(name, ())


def _pins_listed(pins: str) -> Iterator[int]:
    for each in pins.split(","):
        if found := re.fullmatch(r"\s*(\d{1,2})\s*(?:-\s*(\d{1,2})\s*)?", each):
            yield from range(int(found[1]), int(found[2] or found[1]) + 1)


def _note(lines: tuple[ConfigLine, ...], taken: dict[Resource, str]) -> str:
    first, *others = lines
    under = f", under {''.join(f'[{name}]' for name in first.sections)}" if first.sections else ""
    also = "".join(f", with {each.text} on {_place_of(each, first.file)}" for each in others)
    *most, last = taken.values()
    listed = f"{', '.join(most)} and {last}" if most else last
    can_move = all(isinstance(each, int) and each not in _BUS_PINS for each in taken)
    way_out = "move the table's wiring in its settings" if can_move else "change it"
    return printable(
        f"{first.file} has {first.text} on line {first.number}{under}{also}, "
        f"which takes {listed} from the table. Remove it, or {way_out}."
    )


def _place_of(line: ConfigLine, file: str) -> str:
    return f"line {line.number}" + (f" of {line.file}" if line.file != file else "")
