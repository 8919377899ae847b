"""The system being set up: this Pi, or a copy of one's files."""

import os
import re
import shlex
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from wolftable.core.errors import InputError, TableError
from wolftable.storage.files import read_file
from wolftable_engine.text import quoted, suggestion

_SIZE_LIMIT = 1024 * 1024
_ORDINARY_UIDS = range(1000, 60000)
_USER_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_.-]*")


@dataclass(frozen=True)
class User:
    name: str
    home: str


@dataclass(frozen=True)
class System:
    root: Path
    python: str
    """The interpreter that has wolftable, as that system names it."""
    environment: Mapping[str, str] = field(default_factory=dict)
    run: Callable[[Sequence[str]], str | None] | None = None
    """Runs a command, and says why if it fails. A copy has none."""

    def path(self, name: str) -> Path:
        """Where one of the system's files is. A link must not lead out of a copy."""
        path = self.root / name.lstrip("/")
        if not Path(os.path.realpath(path)).is_relative_to(self.root):
            raise InputError(f"{path} leads out of {self.root}. Make that link a relative one.")
        return path

    def read(self, name: str) -> str | None:
        """A file's text, in a form that gives the same bytes back."""
        raw = read_file(self.path(name), _SIZE_LIMIT)
        if raw is not None and len(raw) > _SIZE_LIMIT:
            raise InputError(f"{self.path(name)} is over 1 MB, which cannot be right. Check it.")
        return None if raw is None else raw.decode(errors="surrogateescape")

    def config_txt(self) -> str:
        for name in ("/boot/firmware/config.txt", "/boot/config.txt"):
            text = self.read(name)
            if text is not None and "moved to /boot/firmware" not in text:
                return name
        raise TableError(
            f"There is no {self.path('/boot/firmware/config.txt')}. "
            "The installer needs Raspberry Pi OS, with its boot partition mounted."
        )

    def user(self, name: str | None) -> User:
        """The user who is named, or else who called sudo, or else the only one there is."""
        rows = [line.split(":") for line in (self.read("/etc/passwd") or "").splitlines()]
        homes = {
            row[0]: row[5]
            for row in rows
            if len(row) == 7 and row[2].isdecimal() and int(row[2]) in _ORDINARY_UIDS
            if _USER_NAME.fullmatch(row[0])
        }
        if not homes:
            raise InputError(f"{self.path('/etc/passwd')} has no ordinary user. Add one first.")
        if name is None and (caller := self.environment.get("SUDO_USER")) in homes:
            name = caller
        if name is None and len(homes) > 1:
            raise InputError(f"Say who runs the table, with --user: {', '.join(homes)}.")
        name = next(iter(homes)) if name is None else name
        if name not in homes:
            raise InputError(f"{quoted(name)} is not an ordinary user. {suggestion(name, homes)}")
        return User(name, homes[name])


def this_pi() -> System:
    system = System(Path("/"), sys.executable, os.environ, _run)
    refuse_unless_ready(system, is_root=sys.platform == "linux" and os.geteuid() == 0)
    return system


def refuse_unless_ready(system: System, is_root: bool) -> None:
    if "Raspberry Pi" not in (system.read("/proc/device-tree/model") or ""):
        raise TableError(
            "This is not a Raspberry Pi, so there is nothing to install. "
            "To play on this computer, run: wolftable simulate"
        )
    if not is_root:
        command = shlex.join([system.python, "-m", "wolftable", *sys.argv[1:]])
        raise TableError(f"Only root can change the system. Run: sudo {command}")


def copy_at(folder: Path) -> System:
    root, python = folder.resolve(), Path(sys.executable)
    if not root.is_dir():
        raise InputError(f"There is no folder {folder}. Give --root a copy of a Pi's files.")
    if root == root.parent:
        raise InputError("--root is for a copy. To set up this system itself, leave it out.")
    if python.is_relative_to(root):
        python = "/" / python.relative_to(root)
    return System(root, python.as_posix())


def _run(command: Sequence[str]) -> str | None:
    try:
        result = subprocess.run(command, capture_output=True, text=True, errors="replace")
    except OSError as error:
        return error.strerror
    last_words = result.stderr.strip().rpartition("\n")[2].rstrip(".")
    return (last_words or f"status {result.returncode}") if result.returncode else None
