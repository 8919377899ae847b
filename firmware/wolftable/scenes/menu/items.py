"""The items that several menus share."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from wolftable.core.clock import MILLISECOND
from wolftable.output.screen.frames import PointerItem
from wolftable.output.voice.lines import line
from wolftable.scenes.asking import BACK, Question, ask_anyone, pod_lamps
from wolftable.storage.settings.keys import SETTINGS, TOP, Setting
from wolftable.table import Table

T = TypeVar("T")

RESUME = PointerItem("resume", "Resume")
END = PointerItem("end", "End this game")
MORE_TIME = PointerItem("add-minute", "Add a minute")
EXPLAIN = PointerItem("explain", "Explain the roles")


async def choose_pod(table: Table, id: str, title: str, among: Mapping[PointerItem, T]) -> T | None:
    items = [BACK, *among]
    return among.get(await ask_anyone(table, Question(id, title, items, lamps=pod_lamps(items))))


@dataclass(frozen=True)
class SettingItem:
    """A row of the table of settings, as an item in a menu."""

    setting: Setting

    @property
    def item(self) -> PointerItem:
        return PointerItem(self.setting.name, self.setting.label)

    def label(self, table: Table) -> str:
        value = getattr(table.settings, self.setting.name)
        return self.setting.offers.get(value, str(value))

    async def change(self, table: Table) -> None:
        name, offers = self.setting.name, self.setting.offers
        values = {PointerItem(str(value).lower(), label): value for value, label in offers.items()}
        now = getattr(table.settings, name)
        position = [*offers].index(now) if now in offers else 0
        question = Question(f"menu.{name}", self.setting.label, [*values], position)
        remember(table, **{name: values[await ask_anyone(table, question)]})
        if self == VOLUME:
            table.announce(line("menu.volume"))
        elif self == ALLOW_PHONES:
            await table.wait(MILLISECOND)  # For the panel to bring or take away the usher.


def remember(table: Table, **settings: Any) -> None:
    with table.storage.saving():
        table.storage.settings.change(**settings)


VOLUME = SettingItem(SETTINGS[TOP]["volume"])
ALLOW_PHONES = SettingItem(SETTINGS[TOP]["phones"])
