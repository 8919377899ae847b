"""From the text of a settings file to its settings, and to every mistake in it."""

import textwrap
from dataclasses import dataclass, field

from wolftable.storage.lenient_toml import (
    LOST_SECTION,
    Assignment,
    Heading,
    Key,
    Statement,
    Unreadable,
    is_newer,
    statements,
)
from wolftable.storage.settings import keys
from wolftable.storage.settings.keys import (
    ACCEPTS,
    NAMES,
    PINS,
    SECTIONS,
    RefusedError,
    brief,
    nearest,
)
from wolftable.storage.settings.values import Settings
from wolftable_wiring.build import MOST_PODS
from wolftable_wiring.check import Violation, check

LONGEST_MESSAGE = 72
"""Four rows of 21 characters, less what wrapping wastes."""
_MOST_MISTAKES = 100


@dataclass(frozen=True)
class Mistake:
    line: int | None
    message: str
    """Short enough for the table's screen."""
    detail: str = field(default="", compare=False)
    """The whole story, where that takes a terminal."""

    def __str__(self) -> str:
        where = "" if self.line is None else f"Line {self.line}: "
        return where + (self.detail or self.message)


class ParsedSettings:
    """The good keys of a text, laid over the settings that it starts from."""

    def __init__(self, text: str, start: Settings) -> None:
        self.obstacle: Mistake | None = None
        """The first mistake that makes the text unsafe to edit."""
        self._mistakes: list[Mistake] = []
        self._start = keys.to_values(start)
        self._given: keys.Values = {}
        self._lines: dict[Key, int] = {}
        self._strange_sections: set[Key] = {LOST_SECTION}
        for statement in statements(text):
            if len(self._mistakes) >= _MOST_MISTAKES:
                self._obstruct(Mistake(statement.line, "Too many mistakes. Is it the right file?"))
                break
            self._take(statement)
        self._check_wiring()
        self.settings = keys.to_settings(self._start | self._given)
        self.mistakes = tuple(sorted(self._mistakes, key=lambda mistake: mistake.line or 0))

    def _take(self, statement: Statement) -> None:
        match statement:
            case Unreadable(line, advice):
                self._obstruct(Mistake(line, advice))
            case Heading(line, section) if section not in SECTIONS:
                self._strange_sections.add(section)
                self._mistakes.append(Mistake(line, _no_such_section(section)))
            case Assignment(line, section) if section not in self._strange_sections:
                for key, value in statement.entries():
                    try:
                        self._set(line, key, value)
                    except RefusedError as refusal:
                        self._mistakes.append(Mistake(line, str(refusal)))

    def _set(self, line: int, key: Key, value: object) -> None:
        if key not in ACCEPTS:
            raise RefusedError(_no_such_key(key))
        if key in self._lines:
            raise RefusedError(f"{key[-1]} is set on line {self._lines[key]} too. Keep one.")
        self._lines[key] = line
        if key == ("format",) and is_newer(value, keys.FORMAT):
            self._obstruct(Mistake(line, "A newer wolftable wrote this. Update this one."))
        else:
            self._given[key] = ACCEPTS[key].read("name" if key[:-1] == NAMES else key[-1], value)

    def _obstruct(self, mistake: Mistake) -> None:
        self._mistakes.append(mistake)
        self.obstacle = self.obstacle or mistake

    def _check_wiring(self) -> None:
        """Takes back what the checker refuses, until what is left is a build that it passes."""
        build = keys.to_build(self._start | self._given)
        most = MOST_PODS[build.kind]
        if build.pods > most and keys.PODS in self._given:
            self._take_back(keys.PODS, f"The {build.kind} build has up to {most} pods. Try {most}.")
        for signal in keys.within(PINS, self._given).keys() - build.pins.keys():
            meant = nearest(signal, build.pins)
            self._take_back((*PINS, signal), f"This build has no {signal}. Try {meant}.")
        while refusal := self._refusal():
            self._take_back(self._culprit(refusal), _for_screen(refusal.message), refusal.message)

    def _refusal(self) -> Violation | None:
        if not self._rewired():
            return None
        findings = check(keys.to_build(self._start | self._given))
        return next((finding for finding in findings if not finding.is_warning), None)

    def _rewired(self) -> list[Key]:
        return [
            key
            for key, value in self._given.items()
            if key[:1] == keys.WIRING and value != self._start.get(key)
        ]

    def _culprit(self, refusal: Violation) -> Key:
        """The last key that has to do with the refusal, or else the last of all."""
        involved = {*refusal.signals, "spi_hz"} if refusal.rule == "spi" else refusal.signals
        rewired = self._rewired()
        return ([key for key in rewired if key[-1] in involved] or rewired)[-1]

    def _take_back(self, key: Key, message: str, detail: str = "") -> None:
        del self._given[key]
        self._mistakes.append(Mistake(self._lines[key], message, detail))


def _for_screen(message: str) -> str:
    """The cause and its cure if both fit, or else the cause."""
    if len(message) > LONGEST_MESSAGE:
        message = message.partition(". ")[0] + "."
    return textwrap.shorten(message, LONGEST_MESSAGE, placeholder="...")


def _no_such_section(section: Key) -> str:
    typed = ".".join(section)
    meant = nearest(typed, [".".join(known) for known in SECTIONS])
    return f"No section [{brief(typed)}]. Try [{meant}]."


def _no_such_key(key: Key) -> str:
    section, name = key[:-1], key[-1]
    if key in SECTIONS:
        return f"{name} is a heading. Write [{'.'.join(key)}]."
    if homes := [known[:-1] for known in ACCEPTS if known[-1] == name]:
        where = f"under [{'.'.join(homes[0])}]" if homes[0] else "above the first [heading]"
        return f"{name} belongs {where}."
    if section == NAMES:
        return f'No pod "{brief(name)}". Pods go from 1 to {max(MOST_PODS.values())}.'
    if section and section not in SECTIONS:
        return _no_such_section(section)
    return f'No key "{brief(name)}". Try {nearest(name, keys.within(section, ACCEPTS))}.'
