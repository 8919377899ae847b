"""Errors that are meant for people. Each message gives the cause, and then the cure."""

from dataclasses import dataclass
from typing import Literal


class TableError(Exception):
    """A check, a part or a game failed."""

    exit_status = 1


class InputError(TableError):
    """Something that was typed or saved is refused."""

    exit_status = 2


@dataclass(frozen=True)
class Mishap:
    """Something wrong with a file, which the table tells and then plays on in spite of."""

    kind: Literal["storage", "damaged", "settings"]
    message: str
