"""A simulator served from a thread, in which no time passes unless a test lets it."""

import asyncio
from contextlib import contextmanager
from functools import partial
from itertools import count
from threading import Thread

from aiohttp import web

from support.browsers import visit
from wolftable.sim.simulator.server import Simulator

LAPTOP = (1100, 640)

_KEEP_THE_LINE = """
    window.WebSocket = class extends WebSocket {
      constructor(url) { super(url); window.line = this; }
    };
"""
_ECHO = """mark => new Promise((resolve) => {
    line.addEventListener("message", ({data}) => {
      if (JSON.parse(data).view.mark === mark) requestAnimationFrame(() => resolve());
    });
    line.send(JSON.stringify({mark}));
})"""


class _StillHost:
    """A host whose clock the server cannot move. It echoes the marks that it is sent."""

    def __init__(self, host):
        self._host, self._mark = host, None

    def __getattr__(self, name):
        return getattr(self._host, name)

    def pass_time(self, _):
        pass

    def obey(self, order):
        if "mark" in order:
            self._mark = order["mark"]
        else:
            self._host.obey(order)

    def report(self):
        view, events = self._host.report()
        return view | {"mark": self._mark}, events


class Served:
    """A page and its server. It has a `Visitor`'s methods, which run between two of its turns."""

    def __init__(self, page, visitor, run):
        self.page, self.host = page, visitor.host
        self._visitor, self._run, self._marks = visitor, run, count()

    def __getattr__(self, name):
        return partial(self.call, getattr(self._visitor, name))

    def call(self, function, *arguments, **options):
        """In the server's thread, which is the only one that may touch a game."""

        async def call():
            return function(*arguments, **options)

        self.settle()
        result = self._run(call())
        self.settle()
        return result

    def settle(self):
        """Waits until the page's orders have been obeyed, and it has drawn what came of them."""
        self.page.evaluate(_ECHO, next(self._marks))

    def reload(self):
        self.page.reload()
        self.page.wait_for_selector("#start:visible, #game-view:visible")
        self.settle()

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})
        self.settle()
        self.settle()  # The prompt's height reaches the table a frame later.


@contextmanager
def serving(host):
    """Gives the address, and a way to run a coroutine in the server's thread."""
    loop = asyncio.new_event_loop()
    (thread := Thread(target=loop.run_forever, daemon=True)).start()

    def run(coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, loop).result()

    runner = web.AppRunner(Simulator(host).app, shutdown_timeout=1)
    try:
        run(runner.setup())
        run(web.TCPSite(runner, "127.0.0.1", 0).start())
        yield f"http://127.0.0.1:{runner.addresses[0][1]}/", run
    finally:
        run(runner.cleanup())
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()


@contextmanager
def served(browser, visitor):
    with (
        serving(_StillHost(visitor.host)) as (address, run),
        visit(browser, address, LAPTOP) as page,
    ):
        page.add_init_script(_KEEP_THE_LINE)
        page.goto(address)
        page.wait_for_selector("#start")
        yield Served(page, visitor, run)
