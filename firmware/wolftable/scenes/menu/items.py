"""What both menus are made of."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from wolftable.output.screen.frames import PointerItem
from wolftable.output.voice.lines import line
from wolftable.scenes.asking import BACK, Question, ask_anyone, pod_lamps
from wolftable.table import Table

T = TypeVar("T")


async def choose_pod(table: Table, id: str, title: str, among: Mapping[PointerItem, T]) -> T | None:
    items = [BACK, *among]
    return among.get(await ask_anyone(table, Question(id, title, items, lamps=pod_lamps(items))))


@dataclass(frozen=True)
class Setting:
    field: str
    title: str
    labels: Mapping[Any, str]
    """Of each value on offer."""

    @property
    def item(self) -> PointerItem:
        return PointerItem(self.field, self.title)

    def label(self, table: Table) -> str:
        value = getattr(table.settings, self.field)
        return self.labels.get(value, str(value))

    async def change(self, table: Table) -> None:
        values = {
            PointerItem(str(value).lower(), label): value for value, label in self.labels.items()
        }
        now = [*self.labels.values(), self.label(table)].index(self.label(table)) % len(values)
        item = await ask_anyone(table, Question(f"menu.{self.field}", self.title, [*values], now))
        remember(table, **{self.field: values[item]})
        if self is VOLUME:
            table.announce(line("menu.volume"))


def remember(table: Table, **settings: Any) -> None:
    with table.storage.saving():
        table.storage.settings.change(**settings)


VOLUME = Setting("volume", "Volume", {level: str(level) for level in range(1, 11)})
