"""Reading and replacing small files, with errors that people can act on."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from wolftable.core.errors import InputError, TableError


def read_file(path: Path, limit: int) -> bytes | None:
    """The file's bytes, or None if there is none. It stops one byte past the limit."""
    try:
        if not path.exists():
            return None
        if not path.is_file():
            raise InputError(f"{path} is not a file. Move it out of the way, or name a file.")
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise InputError(
            f"Cannot read {path}: {error.strerror}. Check the disk, and who owns the file."
        ) from error


def write_file(path: Path, content: bytes) -> None:
    """Replaces a file so that a power cut leaves the old one or the new one, never a part."""
    target = Path(os.path.realpath(path))  # A link to the file stays a link.
    draft = target.parent / f".{target.name}.{os.getpid()}.tmp"
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            _copy_permissions(target, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise TableError(
            f"Cannot save {path}: {error.strerror}. "
            "Check that the disk has room, and that the folder can be written to."
        ) from error
    _sync_folder(target.parent)


def _copy_permissions(old: Path, new: Path) -> None:
    with suppress(OSError):  # There may be no old file, and FAT has no permissions.
        status = old.stat()
        new.chmod(status.st_mode)
        if sys.platform != "win32":
            os.chown(new, status.st_uid, status.st_gid)


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows cannot open a folder, and some disks cannot sync one.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
