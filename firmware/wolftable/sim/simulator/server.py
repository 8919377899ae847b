"""Serves the page on loopback, and carries orders and reports between it and the host."""

import asyncio
import errno
import json
import logging
import signal
import socket
import sys
import time
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from aiohttp import WSCloseCode, WSMessage, WSMsgType, web

from wolftable.core.errors import InputError
from wolftable.output.pictures import picture_file
from wolftable.output.sound.library import has_sound, sound_file
from wolftable.sim.simulator.catalogue import catalogue
from wolftable.sim.simulator.guards import Allowance, add_headers, own_pages_only
from wolftable.sim.simulator.host import Host
from wolftable.sim.simulator.page_view import Json
from wolftable_engine.records import LARGEST_RECORD

log = logging.getLogger(__name__)

USUAL_PORT = 8765
LARGEST_ORDER = 4096
MOST_PAGES = 8

_STATIC = Path(__file__).with_name("static")
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
"""Python would ask Windows, whose registry often has these wrong."""
_BEAT = 1 / 30
_LONGEST_GAP = 0.25
"""A laptop that was asleep does not make up the time."""
_COST_OF_A_DEAL = 15
_BROKEN = "The simulator has run into a fault of its own, which is printed where it was started."


class Page:
    """One open page. It is sent only what has changed, and a slow one holds nobody else up."""

    def __init__(self, connection: web.WebSocketResponse) -> None:
        self.connection = connection
        self._sent: Json = {}
        self._view: Json = {}
        self._events: list[Json] = []
        self._has_news = asyncio.Event()

    def show(self, view: Json, events: list[Json]) -> None:
        self._view = view
        self.tell(*events)

    def tell(self, *events: Json) -> None:
        self._events = [*self._events, *events][-Allowance.MOST :]
        self._has_news.set()

    async def keep_sending(self) -> None:
        with suppress(ConnectionError):
            while await self._has_news.wait():
                self._has_news.clear()
                view, sent = self._view, self._sent
                changes = {
                    key: view[key] for key in view if key not in sent or sent[key] != view[key]
                }
                events, self._events, self._sent = self._events, [], view
                if changes or events:
                    await self.connection.send_json({"view": changes, "events": events})


class Simulator:
    """The web application: its routes, its open pages, and the task that keeps time."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._pages: list[Page] = []
        self._files = {path.relative_to(_STATIC).as_posix(): path for path in _STATIC.rglob("*.*")}
        self.app = web.Application(middlewares=[own_pages_only], client_max_size=LARGEST_RECORD + 1)
        self.app.add_routes(
            [
                web.get("/table", self._connect),
                web.get("/catalogue", _catalogue),
                web.get("/record", self._download),
                web.post("/record", self._upload),
                web.get("/sounds/{name}", _sound),
                web.get("/pictures/{name:[a-z-]{1,40}}.svg", _picture),
                web.get("/{path:.*}", self._file),
            ]
        )
        self.app.on_response_prepare.append(add_headers)
        self.app.on_shutdown.append(self._close_pages)
        self.app.cleanup_ctx.append(self._keeping_time)

    async def _file(self, request: web.Request) -> web.Response:
        path = self._files.get(request.match_info["path"] or "index.html")
        if path is None or path.suffix not in _TYPES:
            raise web.HTTPNotFound
        return web.Response(
            body=path.read_bytes(), content_type=_TYPES[path.suffix], charset="utf-8"
        )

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
            self._host.obey(_order_in(message))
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
                    page.show(view, events)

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


def _order_in(message: WSMessage) -> object:
    if message.type is WSMsgType.TEXT:
        with suppress(ValueError, RecursionError):
            return json.loads(message.data)
    raise InputError("An order is a JSON object, sent as text.")


async def _catalogue(_: web.Request) -> web.Response:
    return web.json_response(catalogue())


async def _sound(request: web.Request) -> web.Response:
    if not has_sound(name := request.match_info["name"]):
        raise web.HTTPNotFound
    data, kind = sound_file(name)
    return web.Response(body=data, content_type=kind)


async def _picture(request: web.Request) -> web.Response:
    data = picture_file(request.match_info["name"], "svg").read_bytes()
    return web.Response(body=data, content_type=_TYPES[".svg"])


def listen(port: int | None) -> socket.socket:
    """With no port named, the usual one, or any free one if that is taken."""
    try:
        return socket.create_server(("127.0.0.1", USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return listen(0)
        cause = "is in use" if error.errno == errno.EADDRINUSE else "is not open to this user"
        raise InputError(f"Port {port} {cause}. Name another, or leave --port out.") from None


async def serve(host: Host, listener: socket.socket, on_ready: Callable[[str], None]) -> None:
    """Until Ctrl-C or SIGTERM."""
    stopping = asyncio.Event()
    if sys.platform != "win32":  # There, Ctrl-C cancels this task instead.
        for signal_number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(signal_number, stopping.set)
    runner = web.AppRunner(Simulator(host).app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        await web.SockSite(runner, listener).start()
        on_ready(f"http://127.0.0.1:{listener.getsockname()[1]}/")
        await stopping.wait()
    finally:
        await runner.cleanup()
