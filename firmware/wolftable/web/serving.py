"""Listening on a port, and serving until the program is stopped."""

import asyncio
import errno
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing

from aiohttp import web

from wolftable.core.errors import InputError

Admits = Callable[[asyncio.BaseTransport], bool]
ADMITS: web.AppKey[Admits] = web.AppKey("admits")
"""An application's say on each new connection, before a byte of it is read."""


def listen(address: str, port: int | None, usual: int) -> socket.socket:
    """With no port named, the usual one, or any free one if that is taken."""
    try:
        return socket.create_server((address, usual if port is None else port))
    except OSError as error:
        if isinstance(error, socket.gaierror) or error.errno == errno.EADDRNOTAVAIL:
            raise InputError(f"{address} is no address of this computer.") from None
        if port is None:
            return listen(address, 0, usual)
        cause = "is in use" if error.errno == errno.EADDRINUSE else "is not open to this user"
        raise InputError(f"Port {port} {cause}. Name another, or leave --port out.") from None


async def serve(
    app: web.Application, listener: socket.socket, on_ready: Callable[[], None]
) -> None:
    """Until Ctrl-C or SIGTERM."""
    stopping = asyncio.Event()
    if sys.platform != "win32":  # There, Ctrl-C cancels this task instead.
        for signal_number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(signal_number, stopping.set)
    async with serving(app, listener):
        on_ready()
        await stopping.wait()


@asynccontextmanager
async def serving(app: web.Application, listener: socket.socket) -> AsyncIterator[None]:
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    handlers, admits = runner.server, app.get(ADMITS, lambda _: True)
    assert handlers is not None
    try:
        loop = asyncio.get_running_loop()
        with closing(await loop.create_server(lambda: _Gate(admits, handlers), sock=listener)):
            yield
    finally:
        await runner.cleanup()


class _Gate(asyncio.Protocol):
    """Hands a new connection on to aiohttp, which has no hook before a whole request has come."""

    def __init__(self, admits: Admits, handlers: web.Server) -> None:
        self._admits = admits
        self._handlers = handlers

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        if self._admits(transport):
            transport.set_protocol(handler := self._handlers())
            handler.connection_made(transport)
        else:
            transport.close()


def open_browser(address: str) -> None:
    """In a thread, since some browsers keep their caller waiting until they are closed."""
    threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
