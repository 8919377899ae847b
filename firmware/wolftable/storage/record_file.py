"""Reading a game record from a file or a pipe."""

import sys
from pathlib import Path

from wolftable.core.errors import InputError
from wolftable_engine.errors import RecordError
from wolftable_engine.records import LARGEST_RECORD, Record, read_record, replay
from wolftable_engine.text import printable


def load_record(path: Path | str) -> Record:
    """The record in a file, or on standard input for `-`, with all of its moves checked."""
    piped = str(path) == "-"
    source = "standard input" if piped else printable(str(path))
    try:
        record = read_record(_piped_bytes() if piped else _file_bytes(Path(path)), source)
        replay(record, source)
    except RecordError as error:
        raise InputError(str(error)) from None
    except FileNotFoundError:
        raise InputError(f"{source}: There is no such file. Check its name and folder.") from None
    except OSError as error:
        reason = error.strerror or error
        raise InputError(f"{source}: It cannot be read ({reason}). Check the path.") from None
    return record


def _file_bytes(path: Path) -> bytes:
    if path.is_dir():
        raise InputError(f"{printable(str(path))}: This is a folder. Name a record in it.")
    with path.open("rb") as file:
        return file.read(LARGEST_RECORD + 1)  # Enough to refuse a file that never ends.


def _piped_bytes() -> bytes:
    if sys.stdin is None:
        raise InputError("Standard input is closed. Pipe a record in, or name a file.")
    return sys.stdin.buffer.read(LARGEST_RECORD + 1)
