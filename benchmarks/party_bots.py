"""How long a party's bots hold its loop up, when they fill every seat of the largest games.

It counts the processor's time for each step of the bots, and for each whole tick of the party.
"""

import time
from collections.abc import Callable
from contextlib import closing
from random import Random

from wolftable.core.clock import VirtualClock
from wolftable.party.party import Party
from wolftable.storage.guest_file import GuestFile
from wolftable.table.views import Activity, public_view
from wolftable.web.json import Json

TABLES = (("one-night", 10, 5), ("classic", 30, 2))
"""The game, its bots, and how many games."""


class TablePage:
    def show(self, view: Json) -> None:
        pass

    def tell(self, *events: Json) -> None:
        pass

    def hang_up(self) -> None:
        pass


def timed(step: Callable[[], int], times: list[float]) -> Callable[[], int]:
    def run() -> int:
        began, due = time.thread_time(), step()
        times.append(1000 * (time.thread_time() - began))
        return due

    return run


def play(game: str, bots: int, seed: int, steps: list[float], ticks: list[float]) -> None:
    clock, page = VirtualClock(), TablePage()
    with closing(Party(None, GuestFile(None), clock, Random(seed), lambda code: {})) as party:
        orders: list[Json] = [
            {"do": "hello", "key": party.reception.guests.host_key},
            {"do": "sound"},
            {"do": "set", "name": "game", "value": game},
            *[{"do": "add-bot"}] * bots,
            {"do": "deal"},
        ]
        for order in orders:
            party.switchboard.received(page, order)
            party.tick()
        party._bots.tick = timed(party._bots.tick, steps)  # type: ignore[method-assign]
        tick = timed(party.tick, ticks)
        while public_view(party.table).activity is not Activity.VERDICT:
            clock.sleep_until(tick())


if __name__ == "__main__":
    for game, bots, games in TABLES:
        times: dict[str, list[float]] = {"the bots' step": [], "a whole tick": []}
        for seed in range(games):
            play(game, bots, seed, *times.values())
        for label, each in times.items():
            usual, worst = sorted(each)[len(each) * 99 // 100], max(each)
            print(f"{game}-{bots}: {label}: 99% {usual:.1f} ms, worst {worst:.1f} of {len(each)}")
