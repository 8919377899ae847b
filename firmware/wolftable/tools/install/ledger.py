"""What the installer has done to a system, written down before it is done."""

import json
from dataclasses import asdict, dataclass, field
from typing import Self

from wolftable.core.errors import InputError
from wolftable.tools.install.system import System

FOLDER = "/var/lib/wolftable"
LEDGER = f"{FOLDER}/install.json"
BACKUPS = f"{FOLDER}/backup"
FORMAT = 1


@dataclass
class Ledger:
    format: int = FORMAT
    boot_lines: list[str] = field(default_factory=list)
    """Every line that it has ever put in config.txt."""
    memberships: list[list[str]] = field(default_factory=list)
    """The file, the group and the user."""
    files: dict[str, str] = field(default_factory=dict)
    """The text of each file of its own, by which it knows a later edit."""
    folders: list[str] = field(default_factory=list)
    """The folders that it had to make."""
    programs: list[str] = field(default_factory=list)
    """Every program that it has ever linked the `wolftable` command to."""

    @classmethod
    def of(cls, system: System) -> Self:
        text = system.read(LEDGER)
        try:
            ledger = cls() if text is None else cls(**json.loads(text))
            if ledger._is_sound():
                return ledger
        except (ValueError, TypeError, AttributeError):
            pass
        raise InputError(
            f"{system.path(LEDGER)} is damaged, or is from a newer wolftable. "
            "Update wolftable, or move that file away and install again."
        )

    def to_text(self) -> str:
        return json.dumps(asdict(self), indent=2) + "\n"

    def _is_sound(self) -> bool:
        words = [*self.boot_lines, *self.files.values(), *self.folders, *self.programs]
        words += [word for file, group, user in self.memberships for word in (file, group, user)]
        return self.format == FORMAT and all(isinstance(word, str) for word in words)


def backup_of(name: str) -> str:
    return f"{BACKUPS}/{name.rpartition('/')[2]}"
