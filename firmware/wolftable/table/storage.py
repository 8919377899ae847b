"""What a table keeps from one evening to the next: its settings, its cards and its games."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from wolftable.core.errors import Mishap, TableError
from wolftable.storage.journal import Journal
from wolftable.storage.settings import SettingsFile
from wolftable.storage.taught_cards import TaughtCards

log = logging.getLogger(__name__)


class Storage:
    def __init__(
        self,
        settings: SettingsFile,
        cards: TaughtCards,
        games: Path | None,
        open_journal: Callable[[Path | None, Callable[[Mishap], None]], Journal] = Journal,
    ) -> None:
        self.untold: list[Mishap] = []
        self.settings = settings
        self.cards = cards
        for mistake in settings.mistakes:
            where = f"Line {mistake.line}: " if mistake.line else ""
            self._report(Mishap("settings", where + mistake.message))
        if cards.damage:
            self._report(Mishap("damaged", cards.damage))
        self.journal = open_journal(games, self._report)

    @contextmanager
    def saving(self) -> Iterator[None]:
        """A change that cannot be saved still holds for the evening."""
        try:
            yield
        except TableError as error:
            self._report(Mishap("storage", str(error)))

    def close(self) -> None:
        self.journal.close()

    def _report(self, mishap: Mishap) -> None:
        log.warning("%s", mishap.message)
        if mishap not in self.untold:
            self.untold.append(mishap)
