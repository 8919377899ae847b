"""A party behind its real server on loopback, and pages that reach it over sockets."""

import asyncio
import socket
from contextlib import AsyncExitStack, asynccontextmanager

import pytest
from aiohttp import ClientSession, TCPConnector, WSMsgType

from support.party import PartyNight
from wolftable.phones.limits import Limits
from wolftable.phones.server import PhoneServer
from wolftable.web.guards import LOOPBACK_NAMES
from wolftable.web.serving import listen, serving

HERE = "127.0.0.1"
PATIENCE = 60


def device(number):
    """An address of loopback that the server takes for a phone's."""
    address = f"127.0.0.{number + 1}"
    try:
        socket.create_server((address, 0)).close()
    except OSError:
        pytest.skip("This system's loopback has only one address.")
    return address


class SocketPage:
    def __init__(self, line):
        self.line = line
        self.view, self.events = {}, []

    @property
    def key(self):
        return next(event["key"] for event in self.events if "key" in event)

    async def send(self, do, **details):
        await self.line.send_json({"do": do, **details})

    async def read(self):
        """False once the line has closed."""
        message = await self.line.receive()
        if message.type is WSMsgType.TEXT:
            self.view |= message.json()["view"]
            self.events += message.json()["events"]
        return message.type is WSMsgType.TEXT

    async def until(self, condition):
        while not condition():
            assert await self.read(), f"The line closed on {self.view}"

    async def told(self, kind):
        """The next event of that kind."""
        seen = len(self.events)
        await self.until(lambda: any(kind in event for event in self.events[seen:]))
        return next(event[kind] for event in self.events[seen:] if kind in event)

    async def answers(self):
        await self.send("ping")
        return await self.told("pong")

    async def closing_code(self):
        while await self.read():
            pass
        return self.line.close_code


class ServedParty:
    """Its game is on virtual time, so that it moves only when `night` is told to."""

    def __init__(self, night, port, resources):
        self.night, self.port = night, port
        self.guests = night.party.reception.guests
        self._resources = resources

    def received(self, link, message):
        self.night.party.switchboard.received(link, message)
        asyncio.get_running_loop().call_soon(self.night.party.tick)

    def closed(self, link):
        self.night.party.switchboard.closed(link)
        asyncio.get_running_loop().call_soon(self.night.party.tick)

    async def browser(self, source=HERE):
        connector = TCPConnector(local_addr=(source, 0))
        session = ClientSession(f"http://{HERE}:{self.port}", connector=connector)
        return await self._resources.enter_async_context(session)

    async def socket(self, source=HERE):
        reader, writer = await asyncio.open_connection(HERE, self.port, local_addr=(source, 0))
        self._resources.callback(writer.close)
        return reader

    async def line(self, source=HERE):
        return SocketPage(await (await self.browser(source)).ws_connect("/line"))

    async def page(self, source=HERE, **hello):
        page = await self.line(source)
        await page.send("hello", **hello)
        await page.until(lambda: page.view)
        return page

    async def join(self, name, source=HERE):
        page = await self.page(source, code=self.guests.code)
        await page.send("join", name=name)
        await page.until(lambda: "you" in page.view)
        return page


@asynccontextmanager
async def served_party(**limits):
    """Unless a test says otherwise, no page is too slow for it."""
    night, resources = PartyNight(), AsyncExitStack()
    with listen(HERE, 0, 0) as listener:
        party = ServedParty(night, listener.getsockname()[1], resources)
        limits = Limits(**{"silence": PATIENCE} | limits)
        server = PhoneServer(party, lambda: LOOPBACK_NAMES, {}, limits=limits)
        async with asyncio.timeout(PATIENCE), serving(server.app, listener), resources:
            yield party
    night.close()
