"""Edits to files that are not ours, each with its exact reverse."""

import re
from collections.abc import Collection, Sequence

from wolftable.core.errors import InputError

_BEGIN = "# BEGIN wolftable"
_END = "# END wolftable"
_EVERY_MODEL = "[all]"


def with_block(config: str, lines: Sequence[str], ours: Collection[str]) -> str:
    """config.txt with our lines in a marked block. Any of the user's in it move to just below."""
    before, theirs, after = _split(config, ours)
    ending = _ending(config)
    if before and not before.endswith("\n"):
        before += ending
    block = "".join(line + ending for line in (_BEGIN, _EVERY_MODEL, *lines, _END))
    return before + block + theirs + after


def without_block(config: str, ours: Collection[str], original: str | None) -> str:
    before, theirs, after = _split(config, ours)
    after = theirs + after
    headings = [line for line in _in_force(before) if line.startswith("[")]
    following = _in_force(after)
    if following and following[0] != _EVERY_MODEL and headings and headings[-1] != _EVERY_MODEL:
        after = _EVERY_MODEL + _ending(config) + after  # Later lines relied on the block's.
    if original is not None and before + after == original + _ending(config):
        return original  # Its last line had no ending.
    return before + after


def _split(config: str, ours: Collection[str]) -> tuple[str, str, str]:
    """What stands before the block, what the user has put inside it, and what stands after."""
    lines = config.splitlines(keepends=True)
    bare = [line.strip() for line in lines]
    marks = [line for line in bare if line in (_BEGIN, _END)]
    if not marks:
        return config, "", ""
    if marks != [_BEGIN, _END]:
        raise InputError(
            f'config.txt should have one "{_BEGIN}" and then one "{_END}". '
            "Put the missing line back, or delete the block."
        )
    begin, end = bare.index(_BEGIN), bare.index(_END)
    theirs = [line for line in lines[begin + 1 : end] if line.strip() not in (_EVERY_MODEL, *ours)]
    return "".join(lines[:begin]), "".join(theirs), "".join(lines[end + 1 :])


def _in_force(config: str) -> list[str]:
    return [line for typed in config.splitlines() if (line := typed.partition("#")[0].strip())]


def _ending(config: str) -> str:
    return "\r\n" if "\r\n" in config else "\n"


def members(groups: str, group: str) -> list[str] | None:
    """A group's members, from /etc/group or /etc/gshadow. None if there is no such group."""
    row = _row(group).search(groups)
    return [name for name in row[2].split(",") if name] if row else None


def with_members(groups: str, group: str, names: Sequence[str]) -> str:
    return _row(group).sub(lambda row: row[1] + ",".join(names), groups, count=1)


def _row(group: str) -> re.Pattern[str]:
    return re.compile(rf"^({re.escape(group)}:[^:\n]*:[^:\n]*:)(.*)$", re.MULTILINE)
