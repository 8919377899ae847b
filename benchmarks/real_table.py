"""What phones cost a real table's loop: the processor time of a tick, in a night of thirty.

The starter build's eight pods are plain values, so the drivers cost nothing. Twenty-two phones on
loopback talk to the real child process, and each sends five orders a second.
"""

import asyncio
import time
from contextlib import closing, suppress
from multiprocessing import Process
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import aiohttp

from harness import percentile
from support.plain import PlainBackend
from wolftable.app.loop import Loop
from wolftable.app.optional_phones import OptionalPhones, Serving
from wolftable.core.clock import SECOND, WallClock
from wolftable.phones.guests import new_key
from wolftable.scenes.game import play
from wolftable.storage.guest_file import GuestFile, StoredGuest, StoredGuests
from wolftable.storage.journal.entries import Setup
from wolftable.storage.settings import InputMode, Pace, Settings, SettingsFile
from wolftable.storage.taught_cards import TaughtCards
from wolftable.table import Table
from wolftable.table.storage import Storage
from wolftable_engine.deal import Deal, Variant
from wolftable_engine.roles import Role
from wolftable_seeds import suggested_deck
from wolftable_wiring.build import starter

SEATS, SECONDS, ORDERS_A_SECOND, SEED = 30, 30, 5, 1


async def pester(port, key):
    async with (
        aiohttp.ClientSession() as session,
        session.ws_connect(f"http://127.0.0.1:{port}/line") as line,
    ):
        await line.send_json({"do": "hello", "key": key})
        while True:
            await line.send_json({"do": "pick", "ask": "past", "keys": ["1"]})
            with suppress(TimeoutError):
                async with asyncio.timeout(1 / ORDERS_A_SECOND):
                    async for _ in line:
                        pass


def flood(port, keys):
    async def together():
        await asyncio.gather(*(pester(port, key) for key in keys))

    asyncio.run(together())


def table_of_thirty(keys):
    settings = Settings(game=Variant.CLASSIC, phones=True, build=starter())
    table = Table(Storage(SettingsFile(None, settings), TaughtCards(None), None), Random(SEED))
    deal = Deal(Variant.CLASSIC, tuple(map(Role, suggested_deck(Variant.CLASSIC, SEATS).roles)))
    pods = tuple(range(1, SEATS + 1))
    uids = tuple(f"{pod:08x}" for pod in pods)
    setup = Setup(deal, pods, uids, InputMode.BUTTONS, Pace.BRISK, 0, SEED)
    table.match = table.storage.journal.begin(setup)
    guests = tuple(StoredGuest(f"Guest {pod}", new_key(), pod, False) for pod in pods[8:])
    GuestFile(keys).save(StoredGuests(guests, new_key(), {"game": SEED}))
    return table, guests


def measure(keys):
    table, guests = table_of_thirty(keys)
    clock = WallClock()
    panel = OptionalPhones(PlainBackend(starter()), clock, Serving(keys, "127.0.0.1", 0))
    with closing(panel), closing(Loop(clock, panel, table, play(table, table.match))) as loop:

        def run_until(condition):
            costs = []
            while not condition():
                before = time.thread_time()
                due = loop.tick()
                costs.append(1000 * (time.thread_time() - before))
                clock.sleep_until(due)
            return costs

        run_until(lambda: table.usher and table.usher._relay.last_port)
        port = table.usher._relay.last_port
        phones = Process(target=flood, args=(port, [guest.key for guest in guests]), daemon=True)
        phones.start()
        run_until(lambda: table.outputs.ambience)
        end = clock.now() + SECONDS * SECOND
        costs = run_until(lambda: clock.now() > end)
        in_reach = sum(table.can_reach(guest.pod) for guest in guests)
        assert phones.is_alive(), "The table fell behind, and hung up."
        phones.kill()
    return costs, in_reach


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        costs, in_reach = measure(Path(folder, "phones.json"))
    print(f"{len(costs)} ticks in {SECONDS} s, and {in_reach} phones in reach at the end")
    for name, share in (("median", 0.5), ("99th percentile", 0.99), ("longest", 1)):
        print(f"{name}: {percentile(costs, share):.2f} ms")
