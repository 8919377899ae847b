"""Writing a record as TOML text."""

import re
from collections.abc import Iterable, Sequence

from wolftable_engine.record import Record

FORMAT = 1
_WIDTH = 100


def write_record(record: Record) -> str:
    deal = record.deal
    top = [f"format = {FORMAT}", f"game = {_string(deal.game)}"]
    top += _lists(seats=deal.seats, center=deal.center, names=deal.names)
    sections = [top]
    if deal.options:
        sections.append(["[options]", *(f"{option} = true" for option in sorted(deal.options))])
    if record.table:
        sections.append(["[table]", *(_note(key, note) for key, note in record.table.items())])
    sections += [["[[rounds]]", *_lists(night=r.night, day=r.day)] for r in record.rounds]
    return "\n\n".join("\n".join(section) for section in sections) + "\n"


def _lists(**lists: Sequence[object]) -> list[str]:
    return [_list(key, items) for key, items in lists.items() if items]


def _list(key: str, items: Iterable[object]) -> str:
    strings = [_string(str(item)) for item in items]
    line = f"{key} = [{', '.join(strings)}]"
    if len(line) <= _WIDTH:
        return line
    return "\n".join([f"{key} = [", *(f"  {string}," for string in strings), "]"])


def _note(key: str, note: str | int) -> str:
    name = key if re.fullmatch("[A-Za-z0-9_-]+", key) else _string(key)
    return f"{name} = {_string(note) if isinstance(note, str) else int(note)}"


def _string(text: str) -> str:
    return f'"{"".join(map(_escaped, text))}"'


def _escaped(letter: str) -> str:
    if letter in '"\\':
        return f"\\{letter}"
    if letter.isprintable():
        return letter
    if "\ud800" <= letter <= "\udfff":  # Half of a character, which no file can hold.
        return "\ufffd"
    return f"\\u{ord(letter):04X}" if letter <= "\uffff" else f"\\U{ord(letter):08X}"
