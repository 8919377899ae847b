"""The file in which phones' keys outlast a restart. Losing it costs only a scan of the code."""

import json
import logging
import re
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from wolftable.core.errors import TableError
from wolftable.storage.files import read_file, write_file

log = logging.getLogger(__name__)

FORMAT = 1
_OWNER_ONLY = 0o600
"""Whoever can read a key can take its seat."""
_SIZE_LIMIT = 64 * 1024
_PORTS = range(1, 1 << 16)
_KEY = re.compile(r"[\w-]{22,}", re.ASCII)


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

    @property
    def port(self) -> int | None:
        """The last one served on. A phone keeps its key by address and port."""
        port = self.extras.get("port")
        return port if type(port) is int and port in _PORTS else None


class GuestFile:
    """It never raises. With no path, or over a newer format, nothing is written."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._is_failing = False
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
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._path.touch(mode=_OWNER_ONLY)
            if self._path.is_file():
                self._path.chmod(_OWNER_ONLY)
        try:
            write_file(self._path, json.dumps({"format": FORMAT, **asdict(stored)}).encode())
        except TableError as error:
            if not self._is_failing:
                log.warning("%s After a restart, phones have to scan the code again.", error)
            self._is_failing = True
        else:
            self._is_failing = False

    def _load(self, data: Any) -> None:
        if data["format"] > FORMAT:
            self._path = None
            raise ValueError("a newer wolftable wrote it")
        guests = tuple(
            StoredGuest(str(it["name"]), _key(it["key"]), _pod(it["pod"]), bool(it["is_bot"]))
            for it in data["guests"]
        )
        self.stored = StoredGuests(guests, _key(data["host_key"]), dict(data["extras"]))


def _key(key: Any) -> str:
    if not _KEY.fullmatch(key):
        raise ValueError("a key is damaged")
    return str(key)


def _pod(pod: Any) -> int | None:
    if pod is None or (type(pod) is int and pod > 0):
        return pod
    raise ValueError("a seat's number is damaged")
