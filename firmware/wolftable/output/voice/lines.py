"""What the table says: a line of the catalogue becomes its text, its clips and its length."""

import json
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from wolftable.core.clock import MILLISECOND
from wolftable.output.voice.phrases import PLACEHOLDERS, Phrase, placeholders, sentences
from wolftable.storage.settings.values import InputMode, Pace

CATALOGUE = Path(__file__).with_name("catalogue")
CLIP_INDEX = CATALOGUE / "clips.json"

_AFTER_SENTENCE = {Pace.BEGINNER: 400, Pace.NORMAL: 280, Pace.BRISK: 180}  # Milliseconds.
_AFTER_COMMA = 110
_AFTER_WORD = 30
_PER_LETTER = 65

Wording = str | Mapping[str, "Wording"]


@dataclass(frozen=True)
class Line:
    id: str
    _args: tuple[tuple[str, Any], ...] = ()

    @property
    def args(self) -> Mapping[str, Any]:
        return dict(self._args)

    def as_json(self) -> dict[str, Any]:
        return {"id": self.id, "args": json.loads(json.dumps(self.args))}


def line(id: str, /, **args: object) -> Line:
    """A line and what fills its placeholders. It undoes `as_json`, so a list is a tuple."""
    frozen = {name: tuple(arg) if isinstance(arg, list) else arg for name, arg in args.items()}
    return Line(id, tuple(sorted(frozen.items())))


@dataclass(frozen=True)
class Speech:
    line: Line
    text: str
    clips: tuple[tuple[int, str], ...]
    """When each clip starts, and its name."""
    duration: int
    """It includes the pause after the last sentence, so another line may follow at once."""


@dataclass(frozen=True)
class Announcer:
    pace: Pace
    moves: InputMode

    def speech(self, line: Line) -> Speech:
        """Raises `KeyError` if the catalogue has no such line."""
        return _speech(self, line)

    def template(self, id: str) -> str:
        """Empty if the line is silent at this pace, or with this way of moving."""
        wording = catalogue()[id]
        while not isinstance(wording, str):
            fitting = (wording[key] for key in (self.pace, self.moves, "any") if key in wording)
            wording = next(fitting, "")
        return wording

    def pause_after(self, phrase: Phrase) -> int:
        if phrase.ends_sentence:
            return _AFTER_SENTENCE[self.pace] * MILLISECOND
        return (_AFTER_WORD if phrase.text[-1].isalpha() else _AFTER_COMMA) * MILLISECOND


def written(id: str, key: str) -> str:
    """A line's wording for the screen, if it has one under that key."""
    wording = catalogue()[id]
    return "" if isinstance(wording, str) else str(wording.get(key, ""))


def has_line(id: str) -> bool:
    return id in catalogue()


@cache
def catalogue() -> dict[str, Wording]:
    return {
        f"{table}.{key}": wording
        for path in sorted(CATALOGUE.glob("*.toml"))
        for table, lines in tomllib.loads(path.read_text("utf-8-sig")).items()
        for key, wording in lines.items()
    }


def sample_lines() -> Iterator[tuple[Announcer, Line]]:
    """Every wording of every line, filled in often enough to need every clip there is."""
    announcers = [Announcer(pace, moves) for pace in Pace for moves in InputMode]
    for id in catalogue():
        for template, announcer in {each.template(id): each for each in announcers}.items():
            samples = {name: PLACEHOLDERS[name].samples for name in placeholders(template)}
            for turn in range(max(map(len, samples.values()), default=1)):
                # Staggered, so that nobody robs their own seat.
                args = {
                    name: values[(turn + 3 * stagger) % len(values)]
                    for stagger, (name, values) in enumerate(samples.items())
                }
                yield announcer, line(id, **args)


@cache
def _clip_lengths() -> dict[str, int]:
    clips = json.loads(CLIP_INDEX.read_bytes())["clips"]
    return {name: clip["ms"] * MILLISECOND for name, clip in clips.items()}


@lru_cache(maxsize=256)
def _speech(announcer: Announcer, line: Line) -> Speech:
    template = announcer.template(line.id)
    phrases = [phrase for sentence in sentences(template, line.args) for phrase in sentence]
    clips, offset = [], 0
    for phrase in phrases:
        if length := _clip_lengths().get(phrase.clip):
            clips.append((offset, phrase.clip))
        # A phrase that is not rendered yet still takes its time, so a new role can be played.
        offset += length or len(phrase.text) * _PER_LETTER * MILLISECOND
        offset += announcer.pause_after(phrase)
    return Speech(line, " ".join(phrase.text for phrase in phrases), tuple(clips), offset)
