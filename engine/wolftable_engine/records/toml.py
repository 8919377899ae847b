"""The strict TOML reader, for records: it forgives odd spaces and quotes, or refuses the file."""

import re
import tomllib
from typing import Any

from wolftable_engine.errors import RecordError, RuleError
from wolftable_engine.text import DOUBLE_QUOTES, SINGLE_QUOTES, SPACE, quoted

# With a quote of its own kind inside it, a curly string could end in two places, and is refused.
_CURLY_STRING = re.compile(
    "|".join(rf'[{marks}][^{marks}"\n]*+[{marks}]' for marks in (DOUBLE_QUOTES, SINGLE_QUOTES))
)
# An unclosed string matches too, so that no stretch of text is scanned twice.
_STRING_OR_COMMENT = re.compile(
    r"""(
        "{3} (?: [^"\\] | \\. | "(?!"") )*+ (?: "{3,5} )?
      | '{3} (?: [^'] | '(?!'') )*+ (?: '{3,5} )?
      | " (?: [^"\\\n] | \\. )*+ "?
      | ' [^'\n]*+ '?
      | \# [^\n]*+
      | CURLY
    )""".replace("CURLY", _CURLY_STRING.pattern),
    re.VERBOSE | re.DOTALL,
)
_ODD_SPACE = re.compile(rf"(?![ \n]){SPACE.pattern}")
_ROUNDS = re.compile(r"\[\[ *+rounds *+\]\]", re.IGNORECASE)
_ENDLESS_KEY = re.compile(r"(?:\.[\w -]++){16}")
_KEY = re.compile(r" *+([^=#\n]++)=| *+\[++([\w .-]++)\]")
_SAID_TWICE = ("Cannot overwrite", "Cannot declare", "Cannot mutate", "Duplicate inline")
_TOO_DEEP = "This is nested far deeper than any record. Check that it is the right file."


def parse_toml(text: str) -> dict[str, Any]:
    pieces = _STRING_OR_COMMENT.split(text)
    # To TOML, [[Rounds]] and [[rounds]] are two lists, and the order of the rounds would be lost.
    pieces[::2] = [_ROUNDS.sub("[[rounds]]", _ODD_SPACE.sub(" ", bare)) for bare in pieces[::2]]
    pieces[1::2] = [f'"{s[1:-1]}"' if _CURLY_STRING.match(s) else s for s in pieces[1::2]]
    if _ENDLESS_KEY.search("_".join(pieces[::2])):  # The parser would take hours over a.a.a.a...
        raise RuleError(_TOO_DEEP)
    try:
        return tomllib.loads("".join(pieces))
    except tomllib.TOMLDecodeError as error:
        raise _explained(str(error), _ODD_SPACE.sub(" ", text).rstrip().split("\n")) from None
    except RecursionError:
        raise RuleError(_TOO_DEEP) from None
    except ValueError:
        raise RuleError("A number here has thousands of digits. Shorten it.") from None


def _explained(complaint: str, lines: list[str]) -> RecordError:
    reason, _, position = complaint.rpartition(" (at ")
    found = re.match(r"line (\d+)", position)
    lines = lines[: int(found[1])] if found else lines
    if reason.startswith(_SAID_TWICE):
        for number in range(len(lines), 0, -1):  # The parser points at the end of the value.
            if key := _KEY.match(lines[number - 1]):
                name = quoted((key[1] or key[2]).strip())
                return RecordError(f"line {number}, key {name}: A key is given twice. Keep one.")
    return RecordError(
        f"line {len(lines)}, {quoted(lines[-1].strip())}: "
        f"This is not valid TOML ({reason[:60].lower()}). {_cure(lines[-1])}"
    )


def _cure(line: str) -> str:
    if re.search(f"[{DOUBLE_QUOTES}{SINGLE_QUOTES}]", line):
        return 'Check its commas and brackets, and use straight quotes ("), not curly ones.'
    if line.startswith("```"):
        return "Remove the lines of backticks around the record."
    if re.search(r"= *+(true|false|yes|no|on|off)\b", line, re.IGNORECASE):
        return "Write true or false, in small letters."
    return 'Check its quotes, commas and brackets, as in: seats = ["seer", "robber"]'
