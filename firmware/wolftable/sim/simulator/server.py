"""Serves the page on loopback, and carries orders and reports between it and the host."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from pathlib import Path
from typing import NoReturn

from aiohttp import WSCloseCode, WSMessage, web

from wolftable.core.errors import InputError
from wolftable.sim.simulator.catalogue import catalogue
from wolftable.sim.simulator.host import Host
from wolftable.web.files import file_routes
from wolftable.web.guards import LOOPBACK_NAMES, Allowance, add_headers, own_pages_only
from wolftable.web.json import Json
from wolftable.web.page import Page, order_in
from wolftable_engine.records import LARGEST_RECORD

log = logging.getLogger(__name__)

USUAL_PORT = 8765
LARGEST_ORDER = 4096
MOST_PAGES = 8

_STATIC = Path(__file__).with_name("static")
_BEAT = 1 / 30
_LONGEST_GAP = 0.25
"""A laptop that was asleep does not make up the time."""
_COST_OF_A_DEAL = 15
_NOT_OWN = "Only the simulator's own page may talk to it."
_BROKEN = "The simulator has run into a fault of its own, which is printed where it was started."


class Simulator:
    """The web application: its routes, its open pages, and the task that keeps time."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._pages: list[Page] = []
        guard = own_pages_only(lambda: LOOPBACK_NAMES, _NOT_OWN)
        self.app = web.Application(middlewares=[guard], client_max_size=LARGEST_RECORD + 1)
        self.app.add_routes(
            [
                web.get("/table", self._connect),
                web.get("/catalogue", _catalogue),
                web.get("/record", self._download),
                web.post("/record", self._upload),
                *file_routes({"": _STATIC}),
            ]
        )
        self.app.on_response_prepare.append(add_headers)
        self.app.on_shutdown.append(self._close_pages)
        self.app.cleanup_ctx.append(self._keeping_time)

    async def _download(self, _: web.Request) -> web.Response:
        try:
            record = self._host.record()
        except InputError as error:
            raise web.HTTPConflict(text=str(error)) from None
        saving = {"Content-Disposition": 'attachment; filename="wolftable-game.toml"'}
        return web.Response(text=record, content_type="application/toml", headers=saving)

    async def _upload(self, request: web.Request) -> web.Response:
        try:
            self._host.watch(await request.read())
        except web.HTTPRequestEntityTooLarge:
            raise web.HTTPBadRequest(text="That file is over 1 MB, so it is no record.") from None
        except InputError as error:
            raise web.HTTPBadRequest(text=str(error)) from None
        return web.Response(status=204)

    async def _connect(self, request: web.Request) -> web.WebSocketResponse:
        if len(self._pages) >= MOST_PAGES:
            raise web.HTTPServiceUnavailable(text="Too many pages are open. Close some.")
        connection = web.WebSocketResponse(
            max_msg_size=LARGEST_ORDER, compress=False, heartbeat=20, timeout=1
        )
        await connection.prepare(request)
        self._pages.append(page := Page(connection))
        sending, allowance = asyncio.create_task(page.keep_sending()), Allowance()
        try:
            async for message in connection:
                before = self._host.session
                if allowance.spend():
                    self._take(page, message)
                else:
                    await connection.close(code=WSCloseCode.POLICY_VIOLATION, message=b"Too fast")
                if self._host.session is not before:
                    allowance.spend(_COST_OF_A_DEAL)
        finally:
            self._pages.remove(page)
            sending.cancel()
            self._host.let_go()
        return connection

    def _take(self, page: Page, message: WSMessage) -> None:
        try:
            self._host.obey(order_in(message))
        except InputError as error:
            page.tell({"refused": str(error)})

    async def _keeping_time(self, _: web.Application) -> AsyncIterator[None]:
        clock = asyncio.create_task(self._keep_time())
        yield
        clock.cancel()
        self._host.close()

    async def _keep_time(self) -> NoReturn:
        """With no page open the table stands still, so that a reload misses nothing."""
        last = time.monotonic()
        while True:
            await asyncio.sleep(max(0.002, last + _BEAT - time.monotonic()))
            elapsed, last = time.monotonic() - last, time.monotonic()
            if self._pages:
                view, events = self._go_on(min(elapsed, _LONGEST_GAP))
                for page in self._pages:
                    page.show(view)
                    page.tell(*events)

    def _go_on(self, seconds: float) -> tuple[Json, list[Json]]:
        try:
            self._host.pass_time(seconds)
            return self._host.report()
        except Exception:  # One game is lost, and the next can still be played.
            log.exception("The simulated game has to stop.")
            self._host.close()
            return {"table": None}, [{"refused": _BROKEN}]

    async def _close_pages(self, _: web.Application) -> None:
        closing = (page.connection.close(code=WSCloseCode.GOING_AWAY) for page in self._pages)
        await asyncio.gather(*closing)


async def _catalogue(_: web.Request) -> web.Response:
    return web.json_response(catalogue())
