"""Reading config.txt as a Pi's boot firmware does: its sections, includes and overlays."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath

_LONGEST_LINE = 98
"""The firmware ignores the rest."""
_MODEL_FILTER = re.compile(r"(pi|cm)\d+[a-z+]?")
_STATEMENT = re.compile(r"(\w+)\s*[=\s]\s*(.*)")
_SYNONYMS = {"device_tree_overlay": "dtoverlay", "device_tree_param": "dtparam"}


@dataclass(frozen=True)
class Model:
    name: str
    """How /proc/device-tree/model goes on after "Raspberry Pi"."""
    generation: int
    filters: tuple[str, ...]
    """The sections that it heeds."""


# Each comes before any whose name begins its own.
MODELS = (
    Model("500", 5, ("pi5", "pi500")),
    Model("5", 5, ("pi5",)),
    Model("Compute Module 5", 5, ("pi5", "cm5")),
    Model("400", 4, ("pi4", "pi400")),
    Model("4", 4, ("pi4",)),
    Model("Compute Module 4", 4, ("pi4", "cm4")),
    Model("3 Model A Plus", 3, ("pi3", "pi3+")),
    Model("3 Model B Plus", 3, ("pi3", "pi3+")),
    Model("3", 3, ("pi3",)),
    Model("Zero 2", 3, ("pi0", "pi0w", "pi02")),
    Model("2", 2, ("pi2",)),
    Model("Zero W", 1, ("pi0", "pi0w")),
    Model("Zero", 1, ("pi0",)),
)


def models_called(description: str) -> tuple[Model, ...]:
    """The model that describes itself so. Failing that, it might be any."""
    found = (model for model in MODELS if description.startswith(f"Raspberry Pi {model.name}"))
    return tuple(found)[:1] or MODELS


@dataclass(frozen=True, order=True)
class ConfigLine:
    file: str
    number: int
    text: str
    sections: tuple[str, ...]
    """The filters that it stands under."""

    @property
    def statement(self) -> tuple[str, str]:
        """Its key and its value."""
        found = _STATEMENT.fullmatch(self.text)
        key, value = (found[1].lower(), found[2]) if found else ("", "")
        return _SYNONYMS.get(key, key), value


@dataclass(frozen=True)
class Parameter:
    name: str
    value: str
    line: ConfigLine


@dataclass
class LoadedOverlay:
    name: str
    line: ConfigLine
    parameters: list[Parameter] = field(default_factory=list)


@dataclass
class BootConfig:
    """What is in force on one model."""

    overlays: list[LoadedOverlay] = field(default_factory=list)
    base: dict[str, Parameter] = field(default_factory=dict)
    """The last word on each setting of the board itself."""
    gpio_lines: list[ConfigLine] = field(default_factory=list)


def lines_in_force(
    name: str, read: Callable[[str], str | None], model: Model
) -> Iterator[ConfigLine]:
    """A filter that cannot be judged from here, such as [gpio4=1], is taken to hold."""
    filters: dict[str, str] = {}
    included = {name}

    def lines_of(file: str) -> Iterator[ConfigLine]:
        for number, typed in enumerate((read(file) or "").lstrip("\ufeff").splitlines(), start=1):
            text = typed[:_LONGEST_LINE].partition("#")[0].strip()
            if text.startswith("["):
                _apply_filter(filters, text[1:].partition("]")[0].strip().lower())
            elif text and _holds(filters, model):
                line = ConfigLine(file, number, text, tuple(filters.values()))
                key, value = line.statement
                if key != "include":
                    yield line
                elif (other := str(PurePosixPath(name).parent / value.lstrip("/"))) not in included:
                    included.add(other)
                    yield from lines_of(other)

    return lines_of(name)


def boot_config(lines: Iterable[ConfigLine], base_names: dict[str, str]) -> BootConfig:
    """A `dtparam` belongs to the overlay above it, unless `base_names` gives it to the board."""
    config, overlay = BootConfig(), None
    for line in lines:
        key, value = line.statement
        parameters: Iterable[Parameter] = ()
        if key == "dtoverlay":
            name, *rest = re.split("[,:]", value, maxsplit=1)
            name = name.strip().lower().removesuffix(".dtbo").removesuffix("-overlay")
            overlay = LoadedOverlay(name, line, [*_parameters("".join(rest), line)])
            config.overlays += [overlay] if name else []
        elif key == "dtparam":
            parameters = _parameters(value, line)
        elif key == "gpio":
            config.gpio_lines.append(line)
        elif key == "enable_uart":
            config.base[key] = Parameter(key, value, line)
        for each in parameters:
            if each.name in base_names:
                config.base[base_names[each.name]] = each
            elif overlay:
                overlay.parameters.append(each)
    return config


def _parameters(text: str, line: ConfigLine) -> Iterator[Parameter]:
    for each in filter(str.strip, text.lower().split(",")):
        name, _, value = each.partition("=")
        yield Parameter(name.strip(), value.strip() or "on", line)


def _apply_filter(filters: dict[str, str], name: str) -> None:
    """A filter replaces one of its own kind, and adds to the others."""
    if name == "all":
        filters.clear()
    else:
        filters["model" if _MODEL_FILTER.fullmatch(name) else re.split("[=:x]", name)[0]] = name


def _holds(filters: dict[str, str], model: Model) -> bool:
    is_for_this_model = "model" not in filters or filters["model"] in model.filters
    return is_for_this_model and "none" not in filters
