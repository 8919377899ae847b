"""Errors that are meant for people. Each message gives the cause, and then the cure."""

from dataclasses import dataclass, field
from typing import Literal


class TableError(Exception):
    """An error for a failed check, part or game."""

    exit_status = 1


class InputError(TableError):
    """An error for something typed or saved that is refused."""

    exit_status = 2


@dataclass(frozen=True)
class FileProblem:
    """Something wrong with one of the table's files. The table reports it, and plays on."""

    kind: Literal["storage", "damaged", "lost-game", "settings"]
    message: str
    line: int | None = None
    detail: str = field(default="", compare=False)
    """A longer message for a terminal, where `message` had to fit on the table's screen."""

    def __str__(self) -> str:
        return f"Line {self.line}: {self.message}" if self.line else self.message
