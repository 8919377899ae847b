"""From a catalogue's template to the phrases that are spoken, each of which is one clip."""

import re
import zlib
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from wolftable_engine.decks import RULEBOOKS
from wolftable_engine.names import SEVERAL, center_name, plural, role_name, with_article
from wolftable_engine.places import Place, center_places
from wolftable_engine.roles import Role
from wolftable_wiring.build import full

_UNITS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_TEENS = ("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen")
_TWENTIES = ("twenty", *(f"twenty-{unit}" for unit in _UNITS))
NUMBERS = dict(
    enumerate((*_UNITS, "ten", "eleven", "twelve", *_TEENS, *_TWENTIES, "thirty"), start=1)
)
_PODS = tuple(full().pod_numbers)
_PLACEHOLDER = re.compile(r"\{([\w:]+)\}")


@dataclass(frozen=True)
class Phrase:
    text: str

    @property
    def ends_sentence(self) -> bool:
        return self.text.endswith((".", "?", "!"))

    @property
    def script(self) -> str:
        """What the voice reads. Short of a sentence's end, a comma keeps its pitch from closing."""
        return self.text if self.ends_sentence else self.text.rstrip(",:") + ","

    @cached_property
    def clip(self) -> str:
        words = "-".join(re.findall("[a-z]+", self.script.lower().replace("'", ""))[:7])
        return f"{words}-{zlib.crc32(self.script.encode()):08x}"


Sentence = tuple[Phrase, ...]


def _number(number: int) -> str:
    if number not in NUMBERS:
        raise ValueError(f"The voice counts from 1 to {len(NUMBERS)}, and cannot say {number!r}.")
    return NUMBERS[number]


def _seat(seat: int) -> str:
    return f"seat number {_number(seat)}"  # "Seat eleven" is heard as "C-11".


def _pod(pod: int) -> str:
    return f"pod number {_number(pod)}"


def _place(place: Place) -> str:
    return _seat(place) if isinstance(place, int) else center_name(place)


def _seats(seats: Sequence[int]) -> str:
    if not seats:
        raise ValueError("A list of seats needs at least one.")
    *first, last = map(_seat, seats)
    return f"{', | '.join(first)} | and {last}" if first else last


def _counted(role: Role, count: int) -> str:
    name = role_name(Role(role))
    if count == 1:
        return f"one {name}" if role in SEVERAL else f"the {name}"
    if count == 2 or role in SEVERAL:
        return f"{_number(count)} {plural(name)}"
    # Sharing the count between the roles that seldom come in numbers saves some 150 clips.
    return f"the {name}, | {_number(count)} of them"


def _deck(deck: Sequence[Role]) -> str:
    return " ".join(f"{_counted(role, count)}." for role, count in Counter(deck).items())


@dataclass(frozen=True)
class Placeholder:
    words: Callable[[Any], str]
    samples: Sequence[Any]
    """Values that between them need every phrase that any value can."""


_LARGEST_CENTER = center_places(max(book.center_size(book.roles) for book in RULEBOOKS.values()))
_SEAT = Placeholder(_seat, tuple(NUMBERS))
_PLACE = Placeholder(_place, (*NUMBERS, *_LARGEST_CENTER))
_SEAT_LISTS = (
    *((seat,) for seat in NUMBERS),
    *((seat, seat % len(NUMBERS) + 1) for seat in NUMBERS),
)
_DECKS = [(*Role,)[half::2] * count for half in range(2) for count in NUMBERS]
PLACEHOLDERS = {
    "seat": _SEAT,
    "seat:short": Placeholder(lambda seat: f"number {_number(seat)}", tuple(NUMBERS)),
    "one": _SEAT,
    "other": _SEAT,
    "place": _PLACE,
    "other_place": _PLACE,
    "pod": Placeholder(_pod, _PODS),
    "seconds": Placeholder(lambda seconds: f"{_number(seconds)} seconds", (3, 5, 10)),
    "role": Placeholder(lambda role: role_name(Role(role)), tuple(Role)),
    "card": Placeholder(lambda role: with_article(Role(role)), tuple(Role)),
    "seats": Placeholder(_seats, _SEAT_LISTS),
    "pods": Placeholder(
        lambda pods: " ".join(f"{_pod(pod)}." for pod in pods),
        (_PODS[::2], _PODS[1::2]),
    ),
    "deck": Placeholder(_deck, _DECKS),
}


def arg_of(placeholder: str) -> str:
    """A placeholder may say an argument in another way, as `seat:short` does."""
    return placeholder.partition(":")[0]


def placeholders(template: str) -> list[str]:
    return _PLACEHOLDER.findall(template)


def sentences(template: str, args: Mapping[str, object]) -> list[Sentence]:
    """The template filled in, with each sentence capitalised and cut at its bars."""
    text = _PLACEHOLDER.sub(
        lambda name: PLACEHOLDERS[name[1]].words(args[arg_of(name[1])]), template
    )
    return [
        tuple(Phrase(part.strip()) for part in (sentence[0].upper() + sentence[1:]).split("|"))
        for sentence in re.split(r"(?<=[.?!])\s+", text.strip())
        if sentence
    ]
