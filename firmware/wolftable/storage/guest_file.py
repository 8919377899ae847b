"""The file in which phones' keys outlast a restart. Losing it costs only a scan of the code."""

import json
import logging
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from wolftable.core.errors import TableError
from wolftable.storage.files import read_file, write_file

log = logging.getLogger(__name__)

FORMAT = 1
_SIZE_LIMIT = 64 * 1024


@dataclass(frozen=True)
class StoredGuest:
    name: str
    key: str
    pod: int | None
    is_bot: bool


@dataclass(frozen=True)
class StoredGuests:
    guests: tuple[StoredGuest, ...] = ()
    host_key: str = ""
    extras: dict[str, Any] = field(default_factory=dict)
    """What a party keeps besides, such as its port and its deck. Its reader checks that."""


class GuestFile:
    """It never raises. With no path, or over a newer format, nothing is written."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self.stored = StoredGuests()
        try:
            if path and (raw := read_file(path, _SIZE_LIMIT)):
                self._load(json.loads(raw))
        except (TableError, ValueError, LookupError, TypeError, RecursionError) as error:
            log.warning("%s cannot be read (%s). Phones have to scan the code again.", path, error)

    def save(self, stored: StoredGuests) -> None:
        if stored == self.stored or self._path is None:
            return
        self.stored = stored
        with suppress(OSError):  # Writing then fails too, and says why.
            self._path.touch(mode=0o600)  # Whoever can read a key can take its seat.
        try:
            write_file(self._path, json.dumps({"format": FORMAT, **asdict(stored)}).encode())
        except TableError as error:
            log.warning("%s", error)

    def _load(self, data: Any) -> None:
        if data["format"] > FORMAT:
            self._path = None
            raise ValueError("a newer wolftable wrote it")
        guests = tuple(
            StoredGuest(str(it["name"]), str(it["key"]), _pod(it["pod"]), bool(it["is_bot"]))
            for it in data["guests"]
        )
        self.stored = StoredGuests(guests, str(data["host_key"]), dict(data["extras"]))


def _pod(pod: Any) -> int | None:
    return None if pod is None else int(pod)
