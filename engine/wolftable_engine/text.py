"""Text as people really save and type it."""

import codecs
import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches

SPACE = re.compile(r"[\s\u200b-\u200f\u2060\ufeff]")
"""Any kind of space, the invisible ones included."""

_MARKS = {  # UTF-32 goes first, since its mark begins like UTF-16's.
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_JOINERS = "\u200c\u200d"  # Persian names and emoji are spelled with these.
_LONGEST_QUOTE = 60


def decode(data: bytes) -> str:
    """Reads UTF-8, UTF-16 or Windows-1252, marked or not, with LF line ends. Never fails."""
    data = data.removeprefix(codecs.BOM_UTF8)
    text = data.decode(_encoding_of(data), errors="replace")
    return re.sub(r"\r{1,2}\n|\r", "\n", text.lstrip("\ufeff"))


def _encoding_of(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if abs(even - odd) > len(data) // 16:  # In UTF-16, half of each ASCII letter is a zero.
        return "utf-16-le" if odd > even else "utf-16-be"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"


def words(text: str) -> list[str]:
    """The words of a text in lower case, whatever spaces stand between them."""
    return SPACE.sub(" ", text).lower().split()


def plain(name: str, joint: str = "-") -> str:
    """One spelling for `Little Girl`, `little_girl` and `little-girl`."""
    return joint.join(words(re.sub("[-_]", " ", name)))


def printable(text: str) -> str:
    """The text without anything that a terminal would obey instead of showing."""
    return "".join(map(_shown, text))


def _shown(letter: str) -> str:
    if letter.isspace():
        return " "
    obeyed = unicodedata.category(letter) in ("Cc", "Cf", "Cs") and letter not in _JOINERS
    return "?" if obeyed else letter


def quoted(text: str) -> str:
    """Somebody's text, made fit to stand in a message."""
    return f'"{printable(text[:_LONGEST_QUOTE])}{"..." if len(text) > _LONGEST_QUOTE else ""}"'


def listed(things: Iterable[object], last: str = "and") -> str:
    """As in `seer, robber and drunk`."""
    *first, final = map(str, things)
    return f"{', '.join(first)} {last} {final}" if first else final


def suggestion(typed: str, known: Iterable[str]) -> str:
    """The cure for an unknown name: the nearest known one, or else all of them."""
    names = [str(name) for name in known]
    if nearest := get_close_matches(plain(typed[:_LONGEST_QUOTE]), names, n=1):
        return f'Did you mean "{nearest[0]}"?'
    return f"Use {listed(names, 'or')}."
