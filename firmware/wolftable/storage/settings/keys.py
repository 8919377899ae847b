"""The keys of the settings file: what each accepts, and which field it fills."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Protocol, get_args

from wolftable.storage.lenient_toml import Key, fold
from wolftable.storage.settings.values import InputMode, Pace, Settings
from wolftable_engine.deal import Option, Variant
from wolftable_wiring.build import (
    FASTEST_HZ,
    LONGEST_METRES,
    MOST_FIELDS,
    MOST_PODS,
    SLOWEST_HZ,
    USUAL,
    Build,
    BuildKind,
    Display,
    full,
    starter,
)
from wolftable_wiring.header import USABLE

FORMAT = 1
LONGEST_NAME = 24

OPTIONS: Key = ("options",)
NAMES: Key = ("names",)
WIRING: Key = ("wiring",)
PINS: Key = ("wiring", "pins")
SECTIONS = (OPTIONS, NAMES, WIRING, PINS)
BUILD: Key = ("wiring", "build")
PODS: Key = ("wiring", "pods")

Values = dict[Key, Any]


class RefusedError(Exception):
    """Says why, in a few words that fit on the table's screen."""


class Accepts(Protocol):
    def read(self, name: str, value: object) -> object:
        """The value in its one right spelling. Raises RefusedError."""


@dataclass(frozen=True)
class OneOf:
    words: tuple[str, ...]

    def read(self, name: str, value: object) -> str:
        for word in self.words:
            if fold(word).replace("_", "") == fold(str(value)).replace("_", ""):
                return word
        raise RefusedError(f'No {name} "{brief(value)}". Try "{nearest(value, self.words)}".')


@dataclass(frozen=True)
class Number:
    least: float
    most: float
    whole: bool = True

    def read(self, name: str, value: object) -> float:
        limits = f"{name} goes from {self.least} to {self.most}."
        if isinstance(value, str) and re.fullmatch(r"\d+(\.\d+)?", value.strip()):
            value = float(value)
        if isinstance(value, bool) or not isinstance(value, int | float) or value != value:
            raise RefusedError(limits)
        closest = min(max(value, self.least), self.most)
        closest = round(closest) if self.whole else float(closest)
        if closest != value:
            raise RefusedError(f"{limits} Try {closest}.")
        return closest


class Switch:
    def read(self, name: str, value: object) -> bool:
        word = fold(str(value))
        if word not in ("true", "false"):
            raise RefusedError(f"{name} is true or false.")
        return word == "true"


@dataclass(frozen=True)
class Text:
    longest: int

    def read(self, name: str, value: object) -> str:
        if not isinstance(value, str):
            raise RefusedError(f"Put the {name} in quotes.")
        text = unicodedata.normalize("NFC", " ".join(value.split()))
        if len(text) > self.longest:
            raise RefusedError(f"A {name} takes up to {self.longest} characters.")
        if any(unicodedata.category(letter) == "Cc" for letter in text):
            raise RefusedError(f"The {name} has a control character. Type it again.")
        return text


_SIGNALS = {**full().pins, **starter().pins}

# Whether the wiring's values fit together is for the wiring checker to say.
ACCEPTS: Mapping[Key, Accepts] = {
    ("format",): Number(FORMAT, FORMAT),
    ("game",): OneOf(tuple(Variant)),
    ("pace",): OneOf(("auto", *Pace)),
    ("moves",): OneOf(tuple(InputMode)),
    ("day_minutes",): Number(1, 60),
    ("classic_day_minutes",): Number(0, 60),
    ("volume",): Number(1, 10),
    ("speaker",): Text(80),
    **{(*OPTIONS, option): Switch() for option in Option},
    **{(*NAMES, str(pod)): Text(LONGEST_NAME) for pod in full().pod_numbers},
    BUILD: OneOf(get_args(BuildKind)),
    PODS: Number(1, MOST_PODS["full"]),
    (*WIRING, "display"): OneOf(get_args(Display)),
    (*WIRING, "spi_hz"): Number(SLOWEST_HZ, FASTEST_HZ),
    (*WIRING, "fields"): Number(1, MOST_FIELDS),
    (*WIRING, "cable_metres"): Number(0.1, LONGEST_METRES, whole=False),
    **{(*PINS, signal): Number(min(USABLE), max(USABLE)) for signal in _SIGNALS},
}
_PLAIN_FIELDS = ("day_minutes", "classic_day_minutes", "volume", "speaker")
_PLAIN_WIRING = ("display", "spi_hz", "fields", "cable_metres")


def to_values(settings: Settings) -> Values:
    """The settings by key. Pods and pins are left out where they are the build's own."""
    build = settings.build
    values: Values = {
        ("game",): str(settings.game),
        ("pace",): str(settings.pace or "auto"),
        ("moves",): str(settings.moves),
        **{(name,): getattr(settings, name) for name in _PLAIN_FIELDS},
        **{(*OPTIONS, str(option)): option in settings.options for option in Option},
        **{(*NAMES, str(pod)): name for pod, name in settings.names.items()},
        BUILD: build.kind,
        **{(*WIRING, name): getattr(build, name) for name in _PLAIN_WIRING},
    }
    usual = USUAL[build.kind]()
    if build.pods != usual.pods:
        values[PODS] = build.pods
    moved = build.pins.items() - usual.pins.items()
    return values | {(*PINS, signal): pin for signal, pin in sorted(moved)}


def to_settings(values: Values) -> Settings:
    return Settings(
        game=Variant(values["game",]),
        pace=None if values["pace",] == "auto" else Pace(values["pace",]),
        moves=InputMode(values["moves",]),
        options=frozenset(Option(name) for name, on in within(OPTIONS, values).items() if on),
        names={int(pod): name for pod, name in within(NAMES, values).items() if name},
        build=to_build(values),
        **{name: values[name,] for name in _PLAIN_FIELDS},
    )


def to_build(values: Values) -> Build:
    kind = values[BUILD]
    build = USUAL[kind](values.get(PODS, MOST_PODS[kind]))
    moved = within(PINS, values)
    return replace(
        build,
        pins={signal: moved.get(signal, pin) for signal, pin in build.pins.items()},
        **{name: values[*WIRING, name] for name in _PLAIN_WIRING},
    )


def within(section: Key, values: Mapping[Key, Any]) -> dict[str, Any]:
    return {key[-1]: value for key, value in values.items() if key[:-1] == section}


def nearest(typed: object, valid: Iterable[str]) -> str:
    word = fold(str(typed))[:40]
    return max(valid, key=lambda other: difflib.SequenceMatcher(None, word, fold(other)).ratio())


def brief(typed: object) -> str:
    """What was typed, cut down to be quoted."""
    text = "".join(letter if letter.isprintable() else "?" for letter in str(typed))
    return text if len(text) <= 20 else f"{text[:17]}..."
