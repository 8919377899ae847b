"""Changes one key in the text of a settings file, and leaves every other character alone."""

from typing import Any

import tomlkit

from wolftable.storage.lenient_toml import Assignment, Heading, Key, statements
from wolftable_engine.text import plain


def with_value(text: str, key: Key, value: object | None) -> str:
    """The text with the key set to the value. None turns the key's line into a comment."""
    lines = text.split("\n")
    found = [statement for statement in statements(text) if isinstance(statement, Assignment)]
    holder = next((assignment for assignment in found if _holds(assignment, key)), None)
    if holder is None:
        return text if value is None else _with_new_line(text, key, value)
    if holder.key != key:
        value = _with_entry(holder.value, key[len(holder.key) :], value)
    if value is None:
        lines[holder.line - 1] = f"# {lines[holder.line - 1]}"
    else:
        lines[holder.line - 1] = holder.before + _spell(value) + holder.after
    return "\n".join(lines)


def _holds(assignment: Assignment, key: Key) -> bool:
    is_table_above = (
        isinstance(assignment.value, dict) and key[: len(assignment.key)] == assignment.key
    )
    return assignment.key == key or is_table_above


def _with_entry(table: object, key: Key, value: object | None) -> dict[str, Any]:
    """An inline table with one entry changed."""
    entries = dict(table) if isinstance(table, dict) else {}
    name = next((typed for typed in entries if plain(typed, "_") == key[0]), key[0])
    entries[name] = _with_entry(entries.get(name), key[1:], value) if key[1:] else value
    return {name: entry for name, entry in entries.items() if entry is not None}


def _with_new_line(text: str, key: Key, value: object) -> str:
    if not (place := _place_for(text, key)):
        return f"{text.rstrip()}\n\n[{'.'.join(key[:-1])}]\n{key[-1]} = {_spell(value)}\n"
    line, section = place
    lines = text.split("\n")
    lines.insert(line, f"{'.'.join(key[len(section) :])} = {_spell(value)}")
    return "\n".join(lines)


def _place_for(text: str, key: Key) -> tuple[int, Key] | None:
    """The line that a new key should follow, and the section that it is in there."""
    section = key[:-1]
    place: tuple[int, Key] | None = None if section else (0, ())
    for statement in statements(text):
        match statement:
            case Heading() if statement.section == section:
                place = statement.line, section
            case Assignment() if statement.key[:-1] == section:
                place = statement.line, statement.section
    return place


def _spell(value: object) -> str:
    if isinstance(value, dict):
        entries = (f"{tomlkit.key(name).as_string()} = {_spell(v)}" for name, v in value.items())
        return f"{{ {', '.join(entries)} }}"
    return str(tomlkit.item(value).as_string())
