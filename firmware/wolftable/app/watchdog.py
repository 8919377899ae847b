"""Tells systemd that the table is up, and then that its loop is still turning."""

import os
import socket
import sys
from contextlib import suppress

from wolftable.core.clock import SECOND

_BEAT_EVERY = SECOND


class Watchdog:
    """The client of systemd's watchdog. It does nothing unless systemd started the program."""

    def __init__(self) -> None:
        address = os.environ.get("NOTIFY_SOCKET", "")
        # A leading @ stands for the NUL byte of an abstract address.
        self._address = f"\0{address[1:]}" if address.startswith("@") else address
        self._next_beat = 0

    def ready(self) -> None:
        self._send(b"READY=1")

    def beat(self, now: int) -> None:
        """Reports that the loop is alive. Call it from the loop, so a stuck one is restarted."""
        if now >= self._next_beat:
            self._next_beat = now + _BEAT_EVERY
            self._send(b"WATCHDOG=1")

    def _send(self, message: bytes) -> None:
        if sys.platform == "win32" or not self._address:
            return
        # A busy or absent systemd must not hold up the game.
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
            line.setblocking(False)
            line.sendto(message, self._address)
