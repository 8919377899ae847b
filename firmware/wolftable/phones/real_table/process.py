"""A child process that trades lines with the loop, and is never waited for."""

import json
import socket
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress

_SLICE = 32 * 1024
"""The most bytes that are moved each way in one go."""
_MOST_UNSENT = 1024 * 1024


class ChildProcess:
    """A Python module, run with one end of a socket pair as its standard input."""

    def __init__(self, module: str, arguments: Sequence[object]) -> None:
        self._unsent, self._unread = bytearray(), bytearray()
        self._socket, its_end = socket.socketpair()
        self._socket.setblocking(False)
        command = [sys.executable, "-P", "-m", module, json.dumps(arguments)]
        with its_end:
            try:
                # In a session of its own, so that Ctrl-C is the table's alone.
                self._process = subprocess.Popen(
                    command, stdin=its_end.fileno(), start_new_session=True
                )
            except OSError:
                self._socket.close()
                raise

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def has_mail(self) -> bool:
        return b"\n" in self._unread

    @property
    def has_ended(self) -> bool:
        return self._process.poll() is not None

    def send(self, *message: object) -> None:
        if len(self._unsent) <= _MOST_UNSENT:  # Past that, the next `trade` gives the child up.
            self._unsent += json.dumps(message).encode() + b"\n"

    def trade(self) -> None:
        """Moves what the socket takes at once. Raises OSError if the child is gone, or far behind.

        Nothing is read while a line waits, so a flood stays on the child's side.
        """
        if len(self._unsent) > _MOST_UNSENT:
            raise ConnectionError("it does not listen")
        with suppress(BlockingIOError):
            if self._unsent:
                del self._unsent[: self._socket.send(self._unsent[:_SLICE])]
        with suppress(BlockingIOError):
            if not self.has_mail:
                self._unread += (data := self._socket.recv(_SLICE))
                if not data:
                    raise ConnectionError("it has ended")

    def take(self) -> object:
        """The next message, if there is a whole one that can be read."""
        end = self._unread.find(b"\n") + 1
        line = self._unread[:end]
        del self._unread[:end]
        with suppress(ValueError, RecursionError):
            return json.loads(line) if line else None
        return None

    def kill(self) -> None:
        self._process.kill()
        self._socket.close()

    def close(self) -> None:
        self.kill()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(1)
