"""Reading a game record from a file or a pipe."""

import sys
from contextlib import suppress
from pathlib import Path

from wolftable.core.errors import InputError
from wolftable.storage.files import read_input
from wolftable_engine.errors import RecordError
from wolftable_engine.records import LARGEST_RECORD, Record, read_record, replay
from wolftable_engine.text import printable


def load_record(path: Path | str) -> Record:
    """The record in a file, or on standard input for `-`, with all of its moves checked."""
    piped = str(path) == "-"
    source = "standard input" if piped else printable(str(path))
    data = _piped_bytes() if piped else read_input(Path(path), LARGEST_RECORD)
    try:
        record = read_record(data, source)
        replay(record, source)
    except RecordError as error:
        raise InputError(str(error)) from None
    return record


def _piped_bytes() -> bytes:
    if sys.stdin is not None:
        with suppress(OSError):
            return sys.stdin.buffer.read(LARGEST_RECORD + 1)
    raise InputError("Standard input is closed or unreadable. Pipe a record in, or name a file.")
