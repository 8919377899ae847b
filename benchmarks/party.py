"""Measures a party of 30 phones on loopback: its delay, its share of a core, and its memory.

The server is a process of its own, with its journal on disk. The phones are WebSocket clients in
this one, and play classic. Reading the server's time and memory needs Linux.
"""

import argparse
import asyncio
import json
import multiprocessing
import os
import sys
import tempfile
import time
from collections import defaultdict
from itertools import cycle
from pathlib import Path
from random import Random
from urllib.parse import urlsplit

from aiohttp import ClientSession, TCPConnector

from harness import percentile
from wolftable.core.clock import SECOND
from wolftable.party.running import run_party
from wolftable.storage.home import find_home

PROCESSES = multiprocessing.get_context("spawn")
PHONES = 30
DECK = ["werewolf"] * 5 + ["seer", "healer", "cupid", "magician"] + ["villager"] * 21
SHORT_GAME = ["werewolf"] * 14 + ["seer"] + ["villager"] * 15
"""The wolves win once two of the others are out."""

MOST_DELAY_MS = 50
MOST_OF_A_CORE = 0.15
MOST_GROWTH_KB = 20
"""A game, over the second half, once the caches have filled."""


class SharedClock:
    """Virtual time that the phones' process moves on, so that a slow machine is never outrun."""

    SPEED = 10_000
    """As far as the server knows, which therefore looks at it very often."""

    def __init__(self):
        self.time = PROCESSES.RawValue("q")

    def now(self):
        return self.time.value


def serve(folder, clock, pipe):
    os.environ["WOLFTABLE_HOME"] = folder
    speed = clock.SPEED if clock else 1
    run_party(find_home(), "127.0.0.1", 0, lambda url, _: pipe.send(url), clock, speed)


class Server:
    def __init__(self, folder, clock):
        self.clock = clock
        ours, theirs = PROCESSES.Pipe()
        self.process = PROCESSES.Process(target=serve, args=(folder, clock, theirs), daemon=True)
        self.process.start()
        theirs.close()
        self.url = urlsplit(ours.recv())

    def cpu_seconds(self):
        threads = Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9

    def resident_kb(self):
        pages = Path(f"/proc/{self.process.pid}/statm").read_text().split()[1]
        return int(pages) * os.sysconf("SC_PAGE_SIZE") // 1024


class Page:
    def __init__(self, line):
        self.line, self.view = line, {}
        self.has_heard = asyncio.Event()
        self._waits = []
        self._tasks = [asyncio.create_task(self._read()), asyncio.create_task(self._ping())]

    @property
    def key(self):
        return self.view["you"]["key"]

    async def send(self, do, **details):
        await self.line.send_json({"do": do, **details})

    async def answer(self, **details):
        do = "pick" if "keys" in details else "assent"
        await self.send(do, ask=self.view["ask"]["id"], **details)

    def shows(self, condition):
        """A future of the moment at which the view first meets the condition."""
        self._waits.append((condition, future := asyncio.get_running_loop().create_future()))
        self._check()
        return future

    def _check(self):
        for condition, future in self._waits:
            if not future.done() and self.view and condition(self.view):
                future.set_result(time.perf_counter())
        self._waits = [wait for wait in self._waits if not wait[1].done()]

    async def _read(self):
        async for message in self.line:
            self.view |= json.loads(message.data)["view"]
            self.has_heard.set()
            self._check()
        for _, future in self._waits:
            if not future.done():
                future.set_exception(ConnectionError(f"A line closed: {self.line.close_code}."))

    async def _ping(self):
        while not self.line.closed:
            await self.send("ping")
            await asyncio.sleep(2)


class Crowd:
    """The host and the phones. It times every pick until the last page that should show it does."""

    def __init__(self, server, host, phones):
        self.server = server
        self.host, self.phones, self.pages = host, phones, [host, *phones]
        self.delays = defaultdict(list)
        self.costs = defaultdict(list)
        """Processor time, of the server and the pages together. Other load hardly moves it."""
        self._rng = Random(0)

    @classmethod
    async def gather(cls, session, server):
        host = Page(await session.ws_connect("/line"))
        await host.send("hello", key=server.url.fragment)
        await host.send("sound")
        await host.shows(lambda view: view["invitation"])
        phones = [Page(await session.ws_connect("/line")) for _ in range(PHONES)]
        for number, phone in enumerate(phones, start=1):
            await phone.send("hello", code=host.view["invitation"]["code"])
            await phone.send("join", name=f"Player {number}")
            await phone.shows(lambda view: "you" in view)
        for name, value in {"game": "classic", "pace": "brisk"}.items():
            await host.send("set", name=name, value=value)
        return cls(server, host, phones)

    async def deal(self, deck):
        await self.reach("dealing")
        await self.host.send("deck", game="classic", roles=deck)
        await self.host.send("deal")
        await self.reach("looking")
        await self.raise_hands("cards seen, 30 at once", True)

    async def reach(self, *activities):
        shown = (page.shows(lambda view: view["activity"] in activities) for page in self.pages)
        await asyncio.gather(*shown)

    async def night(self):
        """Each waker picks as soon as asked. A pack's pick shows on all of its phones."""

        async def wake(phone):
            while True:
                await phone.shows(lambda view: view["ask"] and view["stage"] == "night")
                ask, role = phone.view["ask"], phone.view["card"]["role"]
                pack = [it for it in self.living() if it.view["card"]["role"] == role]
                if phone is pack[0]:
                    keys = self._rng.sample([it["key"] for it in ask["targets"]], ask["count"])
                    await asyncio.gather(*(it.shows(lambda view: view["ask"]) for it in pack))
                    await self._time("a pick at night", [phone], pack, _has_no_ask, keys=keys)
                await phone.shows(_has_no_ask)

        waking = [asyncio.create_task(wake(phone)) for phone in self.living()]
        await self.reach("open_floor", "verdict")
        for task in waking:
            task.cancel()

    async def trial(self, waves):
        """A villager is cast out, after every hand has gone up and down so many times."""
        villagers = [it for it in self.living() if it.view["card"]["role"] == "villager"]
        accused, accuser, seconder = villagers[:3]
        await self._step(accuser, "open_floor", keys=[accused.key])
        await self._step(seconder, "seconding", on=True)
        await self._step(accused, "defence", on=True)
        await self.reach("hands")
        for is_up in (True, False) * waves:
            await self.raise_hands("hands, all at once", is_up)
            await self.raise_hands("one hand", not is_up, [accuser])
            await self.raise_hands("one hand", is_up, [accuser])
            await asyncio.sleep(0.4)
        await self.raise_hands("hands, all at once", True)

    async def rush(self):
        """To the verdict. A phone that is too slow for a fast clock only makes the game longer."""
        wolves = {it.key for it in self.phones if it.view["card"]["role"] == "werewolf"}

        async def play(phone):
            while True:
                if ask := phone.view["ask"]:
                    keys = [it["key"] for it in ask["targets"] if it["key"] not in wolves]
                    await phone.answer(**{"keys": keys[:1]} if ask["targets"] else {"on": True})
                await phone.shows(lambda view, ask=ask: _id_of(view["ask"]) != _id_of(ask))

        playing = [asyncio.create_task(play(phone)) for phone in self.phones]
        await self.host.shows(lambda view: view["result"])
        for task in playing:
            task.cancel()

    async def raise_hands(self, what, is_up, phones=None):
        phones = phones or self.living()
        keys = {phone.key for phone in phones}

        def is_shown(view):
            return all(it["assents"] == is_up for it in view["seats"] if it["key"] in keys)

        await self._time(what, phones, self.pages, is_shown, on=is_up)

    def living(self):
        out = {seat["key"] for seat in self.host.view["seats"] if seat["out"]}
        return [phone for phone in self.phones if phone.key not in out]

    async def _step(self, phone, activity, **details):
        await self.reach(activity)
        has_moved = lambda view: view["activity"] != activity  # noqa: E731
        await self._time("a step of a trial", [phone], self.pages, has_moved, **details)

    async def _time(self, what, phones, pages, condition, **details):
        """From before the first phone answers, until the last page shows all their answers."""
        shown = [page.shows(condition) for page in pages]
        spent, began = self._cpu_seconds(), time.perf_counter()
        for phone in phones:
            await phone.answer(**details)
        self.delays[what] += [max(await asyncio.gather(*shown)) - began] * len(phones)
        self.costs[what].append(self._cpu_seconds() - spent)

    def _cpu_seconds(self):
        return self.server.cpu_seconds() + time.process_time()


def _id_of(ask):
    return ask and ask["id"]


def _has_no_ask(view):
    return not view["ask"]


async def at_real_speed(server, crowd, rounds):
    began, cpu = time.perf_counter(), server.cpu_seconds()
    await crowd.deal(DECK)
    for _ in range(rounds):
        await crowd.night()
        await crowd.trial(waves=4)
    seconds = time.perf_counter() - began
    share = (server.cpu_seconds() - cpu) / seconds
    every = [delay for delays in crowd.delays.values() for delay in delays]
    print(f"{'In ms':24} picks  median     99%  most CPU")
    for what, delays in crowd.delays.items():
        times = percentile(delays, 0.5), percentile(delays, 0.99), max(crowd.costs[what])
        print(f"{what:24} {len(delays):5}" + "".join(f"{1000 * it:8.1f}" for it in times))
    print(f"Of all {len(every)} picks, 99% showed within {1000 * percentile(every, 0.99):.1f} ms.")
    print(f"The server took {share:.1%} of a core over {seconds:.0f} s.")
    return 1000 * percentile(every, 0.99) <= MOST_DELAY_MS and share <= MOST_OF_A_CORE


async def hurry(clock, pages):
    """A second passes for each round trip. The pages take turns, since each has a rate limit."""
    for page in cycle(pages):
        clock.time.value += SECOND
        page.has_heard.clear()
        await page.send("ping")
        await asyncio.gather(page.has_heard.wait(), asyncio.sleep(0.004))


async def over_many_games(server, crowd, games):
    sizes, hurrying = [], asyncio.create_task(hurry(server.clock, crowd.pages))
    for _ in range(games):
        await crowd.deal(SHORT_GAME)
        await crowd.rush()
        sizes.append(server.resident_kb())
        await crowd.host.send("skip")
    hurrying.cancel()
    warm = games // 2
    growth = (sizes[-1] - sizes[warm]) / max(1, games - 1 - warm)
    print(f"Resident kB after each game: {sizes}")
    print(f"Over the second half, it grew by {growth:.1f} kB a game.")
    return growth <= MOST_GROWTH_KB


async def measure(part, clock, amount):
    with tempfile.TemporaryDirectory(dir="/var/tmp") as folder:  # /tmp may be no disk.
        server = Server(folder, clock)
        try:
            base, connector = f"http://{server.url.netloc}", TCPConnector(limit=0)
            async with ClientSession(base, connector=connector) as session:
                crowd = await Crowd.gather(session, server)
                return await asyncio.wait_for(part(server, crowd, amount), 60 + 200 * amount)
        finally:
            server.process.terminate()
            server.process.join()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3, help="nights and days on the real clock")
    parser.add_argument("--games", type=int, default=50, help="for memory, on a faster clock")
    given = parser.parse_args()
    parts = (at_real_speed, None, given.rounds), (over_many_games, SharedClock(), given.games)
    results = [asyncio.run(measure(*part)) for part in parts if part[-1]]
    print("Every target is met." if all(results) else "A target is missed.")
    return not all(results)


if __name__ == "__main__":
    sys.exit(main())
