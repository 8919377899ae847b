"""A guest file that is written by a thread, since an SD card can take a second over it."""

from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from wolftable.storage.guest_file import GuestFile, StoredGuests


class BackgroundGuestFile(GuestFile):
    """However many changes come during one write, only the last is written next."""

    def __init__(self, path: Path | None) -> None:
        super().__init__(path)
        self._wanted = self.stored
        self._writer = ThreadPoolExecutor(1, "guest-file")
        self._write: Future[None] | None = None

    def save(self, stored: StoredGuests) -> None:
        if stored != self._wanted:
            self._wanted, last = stored, self._write
            if last is None or last.running() or last.done():
                self._write = self._writer.submit(self._catch_up)

    def close(self) -> None:
        self._writer.shutdown()

    def _catch_up(self) -> None:
        super().save(self._wanted)
