"""Serves the phones' page, and carries messages between open pages and a switchboard."""

import asyncio
import logging
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from aiohttp import WSCloseCode, WSMessage, web
from aiohttp.typedefs import Handler

from wolftable.core.errors import InputError
from wolftable.phones.door import Budget, Door, device_of
from wolftable.phones.limits import Limits
from wolftable.phones.reception import Link
from wolftable.web.files import file_routes
from wolftable.web.guards import add_headers, own_pages_only
from wolftable.web.page import Page, order_in
from wolftable.web.serving import ADMITS

log = logging.getLogger(__name__)

USUAL_PORT = 8766

_STATIC = Path(__file__).with_name("static")
_USUAL_LIMITS = Limits()
_CLOSING = 1
"""Seconds that a page gets to take its last message."""


class Exchange(Protocol):
    """Whatever takes the pages' messages. Neither method waits."""

    def received(self, link: Link, message: object, /) -> None: ...

    def closed(self, link: Link, /) -> None: ...


class PhoneServer:
    """The web application. It knows no game, and no page's rights.

    Its limits on connections hold only if it is run by `web.serving`.
    """

    def __init__(
        self,
        exchange: Exchange,
        own_names: Callable[[], Collection[str]],
        more_folders: dict[str, Path],
        more_routes: Collection[web.RouteDef] = (),
        limits: Limits = _USUAL_LIMITS,
    ) -> None:
        self._exchange = exchange
        self._limits = limits
        self._door = Door(limits)
        self._pages: set[Page] = set()
        guard = own_pages_only(own_names, "Scan the code at the table to join.")
        self.app = web.Application(
            middlewares=[self._ration, guard],
            client_max_size=limits.largest_order,
            handler_args={"keepalive_timeout": limits.silence, "lingering_time": 0},
        )
        files = file_routes({"": _STATIC, **more_folders})
        self.app.add_routes([web.get("/line", self._connect), *more_routes, *files])
        self.app[ADMITS] = self._door.admits
        self.app.on_response_prepare.append(add_headers)
        self.app.on_shutdown.append(self._close_pages)

    @web.middleware
    async def _ration(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if request.transport and self._door.budget_of(request.transport).requests.spend():
            return await handler(request)
        refusal = web.Response(status=429, text="Too many requests. Wait a moment.")
        refusal.force_close()
        return refusal

    async def _connect(self, request: web.Request) -> web.WebSocketResponse:
        transport = request.transport
        assert transport is not None
        # Without autoping, a flood of pings is counted like any other.
        connection = web.WebSocketResponse(
            max_msg_size=self._limits.largest_order, compress=False, autoping=False
        )
        await connection.prepare(request)
        self._pages.add(page := Page(connection))
        self._door.spare(transport, lambda: page.is_in_use)
        sending = asyncio.create_task(self._send_to(page))
        try:
            with suppress(TimeoutError):
                await self._listen_to(page, self._door.budget_of(transport), device_of(transport))
        finally:
            self._pages.remove(page)
            self._exchange.closed(page)
            page.hang_up()
            await asyncio.wait([sending], timeout=_CLOSING)
            sending.cancel()
            self._door.drop(transport)
        return connection

    async def _send_to(self, page: Page) -> None:
        try:
            await page.keep_sending()
        except Exception:
            log.exception("A page could not be sent its view.")
            await page.connection.close(code=WSCloseCode.INTERNAL_ERROR)

    async def _listen_to(self, page: Page, budget: Budget, device: str | None) -> None:
        """Until it leaves, floods, falls silent or is sent away. Only its hello buys it time."""
        silence, now = self._limits.silence, asyncio.get_running_loop().time
        async with asyncio.timeout(silence) as patience:
            async for message in page.connection:
                if page.is_hung_up:
                    return
                if not budget.orders.spend():
                    page.hang_up(WSCloseCode.POLICY_VIOLATION)
                    return
                if page.is_in_use:
                    patience.reschedule(now() + silence)
                try:
                    self._take(page, message, budget, device)
                except InputError as error:
                    page.tell({"refused": str(error)})

    def _take(self, page: Page, message: WSMessage, budget: Budget, device: str | None) -> None:
        match order := order_in(message):
            case {"do": "ping"}:
                page.tell({"pong": True})
            case {"do": "join" | "rename"} if not budget.names.spend():
                raise InputError("That is a lot of names. Wait a moment, and try again.")
            case {"do": "join", **details}:
                self._exchange.received(page, {**details, "do": "join", "device": device})
            case _:
                self._exchange.received(page, order)

    async def _close_pages(self, _: web.Application) -> None:
        for page in self._pages:
            page.hang_up(WSCloseCode.GOING_AWAY)
