"""One open page, and the JSON that passes between it and its server."""

import asyncio
import json
from contextlib import suppress

from aiohttp import WSCloseCode, WSMessage, WSMsgType, web

from wolftable.core.errors import InputError
from wolftable.web.json import Json

_MOST_EVENTS = 100


class Page:
    """One open page. It is sent only what has changed, and a slow one holds nobody else up."""

    def __init__(self, connection: web.WebSocketResponse) -> None:
        self.connection = connection
        self._sent: Json = {}
        self._view: Json = {}
        self._events: list[Json] = []
        self._has_news = asyncio.Event()
        self._closing_code: int | None = None

    @property
    def is_hung_up(self) -> bool:
        return self._closing_code is not None

    @property
    def is_in_use(self) -> bool:
        """Whether it has been given a view, and not been sent away."""
        return bool(self._view) and not self.is_hung_up

    def show(self, view: Json) -> None:
        self._view = view
        self._has_news.set()

    def tell(self, *events: Json) -> None:
        self._events = [*self._events, *events][-_MOST_EVENTS:]
        self._has_news.set()

    def hang_up(self, code: int = WSCloseCode.OK) -> None:
        self._closing_code = self._closing_code or code
        self._has_news.set()

    async def keep_sending(self) -> None:
        with suppress(ConnectionError):
            while await self._has_news.wait():
                self._has_news.clear()
                code, changes = self._closing_code, changes_in(self._view, self._sent)
                events, self._events, self._sent = self._events, [], self._view
                if changes or events:
                    await self.connection.send_json({"view": changes, "events": events})
                if code:
                    await self.connection.close(code=code)
                    return


def changes_in(view: Json, sent: Json) -> Json:
    return {key: value for key, value in view.items() if key not in sent or sent[key] != value}


def order_in(message: WSMessage) -> object:
    if message.type is WSMsgType.TEXT:
        with suppress(ValueError, RecursionError):
            return json.loads(message.data)
    raise InputError("An order is a JSON object, sent as text.")
