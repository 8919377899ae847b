"""Tells systemd that the table is up, and then that its loop is still turning."""

import os
import socket
import sys
from contextlib import suppress

_BEAT_US = 1_000_000


class Watchdog:
    """Does nothing unless systemd started the program."""

    def __init__(self) -> None:
        address = os.environ.get("NOTIFY_SOCKET", "")
        # A leading @ stands for the NUL byte of an abstract address.
        self._address = f"\0{address[1:]}" if address.startswith("@") else address
        self._next_beat_us = 0

    def ready(self) -> None:
        self._send(b"READY=1")

    def beat(self, now_us: int) -> None:
        """Call it on every tick, from the loop itself: a stuck loop then gets a restart."""
        if now_us >= self._next_beat_us:
            self._next_beat_us = now_us + _BEAT_US
            self._send(b"WATCHDOG=1")

    def _send(self, message: bytes) -> None:
        if sys.platform == "win32" or not self._address:
            return
        # A busy or absent systemd must not hold up the game.
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
            line.setblocking(False)
            line.sendto(message, self._address)
