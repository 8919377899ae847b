"""One open page, and the JSON that passes between it and its server."""

import asyncio
import json
from contextlib import suppress

from aiohttp import WSMessage, WSMsgType, web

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
        self._is_last = False

    def show(self, view: Json) -> None:
        self._view = view
        self._has_news.set()

    def tell(self, *events: Json) -> None:
        self._events = [*self._events, *events][-_MOST_EVENTS:]
        self._has_news.set()

    def hang_up(self) -> None:
        self._is_last = True
        self._has_news.set()

    async def keep_sending(self) -> None:
        with suppress(ConnectionError):
            while await self._has_news.wait():
                self._has_news.clear()
                is_last, changes = self._is_last, changes_in(self._view, self._sent)
                events, self._events, self._sent = self._events, [], self._view
                if changes or events:
                    await self.connection.send_json({"view": changes, "events": events})
                if is_last:
                    await self.connection.close()


def changes_in(view: Json, sent: Json) -> Json:
    return {key: value for key, value in view.items() if key not in sent or sent[key] != value}


def order_in(message: WSMessage) -> object:
    if message.type is WSMsgType.TEXT:
        with suppress(ValueError, RecursionError):
            return json.loads(message.data)
    raise InputError("An order is a JSON object, sent as text.")
