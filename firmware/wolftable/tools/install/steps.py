"""The steps of an installation, as values, so that a dry run can list them."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from wolftable.core.errors import TableError
from wolftable.storage.files import write_file
from wolftable.tools.install.ledger import BACKUPS
from wolftable.tools.install.system import System


@dataclass(frozen=True)
class Write:
    name: str
    text: str
    told: str = ""


@dataclass(frozen=True)
class Symlink:
    name: str
    target: str
    told: str


@dataclass(frozen=True)
class Remove:
    name: str
    told: str = ""


@dataclass(frozen=True)
class Run:
    command: tuple[str, ...]
    cure: str = "Check that systemd is running, and try again."
    told: str = ""


InstallStep = Write | Symlink | Remove | Run
"""One change to a system. `told` describes it to the user, and is empty for bookkeeping."""


def take(step: InstallStep, system: System) -> None:
    try:
        match step:
            case Write(name, text):
                _write(system.path(name), text, is_backup=name.startswith(BACKUPS))
            case Symlink(name, target):
                _make_folder(link_path(system, name).parent)
                link_path(system, name).symlink_to(target)
            case Remove(name):
                _remove(link_path(system, name))
            case Run(command, cure) if system.run:
                if complaint := system.run(command):
                    raise TableError(f"`{' '.join(command)}` failed: {complaint}. {cure}")
    except OSError as error:
        raise TableError(
            f"Cannot change {error.filename}: {error.strerror}. "
            "Check that the disk is writable, and run the command again."
        ) from error


def link_path(system: System, name: str) -> Path:
    """The path of the name itself, and not of where it may lead."""
    folder, _, last = name.rpartition("/")
    return system.path(folder) / last


def _write(path: Path, text: str, is_backup: bool) -> None:
    _make_folder(path.parent)
    if is_backup:
        path.parent.chmod(0o700)  # gshadow may be among them.
    is_new = not path.exists()
    write_file(path, text.encode(errors="surrogateescape"))
    if is_new:
        path.chmod(0o644)  # Whatever root's umask is, polkit has to read its rule.


def _make_folder(folder: Path) -> None:
    if not folder.exists():
        _make_folder(folder.parent)
        folder.mkdir()
        folder.chmod(0o755)


def _remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        with suppress(OSError):  # It stays if anything else has come to live in it.
            path.rmdir()
    else:
        path.unlink(missing_ok=True)
