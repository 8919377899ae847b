"""Serves the phones' page, and carries messages between open pages and a switchboard."""

import asyncio
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from aiohttp import WSCloseCode, web

from wolftable.core.errors import InputError
from wolftable.phones.reception import Link
from wolftable.web.files import file_routes
from wolftable.web.guards import Allowance, add_headers, own_pages_only
from wolftable.web.page import Page, order_in

USUAL_PORT = 8766
LARGEST_ORDER = 2048
MOST_PAGES = 96
SILENCE = 7
"""Seconds without a word or a ping, after which a phone counts as gone."""

_STATIC = Path(__file__).with_name("static")
_PING = {"do": "ping"}


class Exchange(Protocol):
    """Whatever takes the pages' messages. Neither method waits."""

    def received(self, link: Link, message: object, /) -> None: ...

    def closed(self, link: Link, /) -> None: ...


class PhoneServer:
    """The web application. It knows no game, and no page's rights."""

    def __init__(
        self,
        exchange: Exchange,
        own_names: Callable[[], Collection[str]],
        more_folders: dict[str, Path],
        more_routes: Collection[web.RouteDef] = (),
    ) -> None:
        self._exchange = exchange
        self._pages: set[Page] = set()
        guard = own_pages_only(own_names, "Scan the code at the table to join.")
        self.app = web.Application(middlewares=[guard], client_max_size=LARGEST_ORDER)
        files = file_routes({"": _STATIC, **more_folders})
        self.app.add_routes([web.get("/line", self._connect), *more_routes, *files])
        self.app.on_response_prepare.append(add_headers)
        self.app.on_shutdown.append(self._close_pages)

    async def _connect(self, request: web.Request) -> web.WebSocketResponse:
        if len(self._pages) >= MOST_PAGES:
            raise web.HTTPServiceUnavailable(text="Too many pages are open.")
        connection = web.WebSocketResponse(
            max_msg_size=LARGEST_ORDER, compress=False, timeout=1, receive_timeout=SILENCE
        )
        await connection.prepare(request)
        self._pages.add(page := Page(connection))
        sending = asyncio.create_task(page.keep_sending())
        try:
            with suppress(TimeoutError):
                await self._listen_to(page)
        finally:
            self._pages.remove(page)
            sending.cancel()
            self._exchange.closed(page)
        return connection

    async def _listen_to(self, page: Page) -> None:
        allowance = Allowance()
        async for message in page.connection:
            if not allowance.spend():
                await page.connection.close(code=WSCloseCode.POLICY_VIOLATION, message=b"Too fast")
                return
            try:
                order = order_in(message)
            except InputError as error:
                page.tell({"refused": str(error)})
                continue
            if order == _PING:
                page.tell({"pong": True})
            else:
                self._exchange.received(page, order)

    async def _close_pages(self, _: web.Application) -> None:
        closing = (page.connection.close(code=WSCloseCode.GOING_AWAY) for page in self._pages)
        await asyncio.gather(*closing)
