"""Guests' names: making one fit to show, and telling it from its namesakes."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import chain, count

from wolftable.core.errors import InputError
from wolftable.storage.settings.keys import LONGEST_NAME
from wolftable.storage.settings.kinds import Text
from wolftable_engine.text import plain

_JOINERS = "\u200c\u200d"  # Persian names and emoji are spelled with these.
_BLANKS = re.compile(r"[\s\u115f\u1160\u2800\u3164\uffa0\U0001d159]")
"""Spaces, and the letters and symbols that are drawn as nothing."""
_MOST_MARKS = 3
"""On one letter. A taller pile would cover the names above and below."""
_LOOK_ALIKES = str.maketrans(
    "авекмнорстухіјѕ" "αβεζηικμνορτυχ" "l1|ı0",  # noqa: RUF001
    "abekmhopctyxijs" "abezhikmnoptyx" "iiiio",
)  # fmt: skip
"""Cyrillic, Greek and others that pass for Latin letters, small or capital."""


def shown_name(typed: object) -> str:
    """Without whatever would hide it, turn the text around it, or spill out of its line."""
    kept, marks = "", 0
    for letter in _BLANKS.sub(" ", typed) if isinstance(typed, str) else "":
        kind = unicodedata.category(letter)
        if kind not in ("Cc", "Cf", "Cs") or letter in _JOINERS:
            marks = marks + 1 if kind in ("Mn", "Me", "Cf") else 0
            kept += letter if marks <= _MOST_MARKS else ""
    if not any(unicodedata.category(letter)[0] in "LNPS" for letter in kept):
        raise InputError("Type your name.")
    return Text(LONGEST_NAME).read("name", kept)


def unlike(name: str, others: Iterable[str]) -> str:
    """The name, with a number after it if it could be taken for one of the others."""
    taken = {*map(_likeness, others)}
    numbered = (f"{name[: LONGEST_NAME - 3].rstrip()} {number}" for number in count(2))
    return next(each for each in chain([name], numbered) if _likeness(each) not in taken)


def _likeness(name: str) -> str:
    return plain(name, joint="").translate(_LOOK_ALIKES)
