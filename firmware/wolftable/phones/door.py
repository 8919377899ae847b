"""Shares the connections out among devices, so that there is always room for one more."""

import socket
from asyncio import BaseTransport
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from wolftable.phones.limits import Limits
from wolftable.web.guards import Allowance

_DEVICES_REMEMBERED = 1024


def device_of(transport: BaseTransport) -> str | None:
    """The address at the far end, or None if that is this computer."""
    far, near = (transport.get_extra_info(end) or [""] for end in ("peername", "sockname"))
    return None if far[0] == near[0] else str(far[0])


class Budget:
    """What a device may still ask for. Opening a new page does not fill it up."""

    def __init__(self, limits: Limits) -> None:
        self.requests = Allowance(rate=limits.requests)
        self.orders = Allowance(rate=limits.orders)
        self.names = Allowance(rate=limits.names)


@dataclass
class _Caller:
    device: str | None
    is_welcome: Callable[[], bool] = lambda: False


class Door:
    """When it is full, an old connection goes: refusing the new would lock a player out."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._open: dict[BaseTransport, _Caller] = {}
        """The oldest first."""
        self._budgets = lru_cache(_DEVICES_REMEMBERED)(lambda _: Budget(limits))

    def budget_of(self, transport: BaseTransport) -> Budget:
        device = device_of(transport)
        return Budget(self._limits) if device is None else self._budgets(device)

    def admits(self, transport: BaseTransport) -> bool:
        if not self.budget_of(transport).requests.spend():
            return False
        self._open = {it: caller for it, caller in self._open.items() if not _is_closed(it)}
        device = device_of(transport)
        its_own = [it for it, caller in self._open.items() if device and caller.device == device]
        if len(its_own) >= self._limits.device_connections:
            self._drop_one_of(its_own)
        elif len(self._open) >= self._limits.connections:
            self._drop_one_of([*self._open])
        self._open[transport] = _Caller(device)
        return True

    def spare(self, transport: BaseTransport, is_welcome: Callable[[], bool]) -> None:
        """For as long as it is welcome, this connection is among the last to go."""
        if caller := self._open.get(transport):
            caller.is_welcome = is_welcome

    def drop(self, transport: BaseTransport) -> None:
        self._open.pop(transport, None)
        # Closing would wait for a reader that may never read, and aborting can strand a sendfile.
        with suppress(OSError):
            transport.get_extra_info("socket").shutdown(socket.SHUT_RDWR)

    def _drop_one_of(self, transports: list[BaseTransport]) -> None:
        """A stranger before a player, then the greediest device's, then the oldest."""
        held = Counter(caller.device for caller in self._open.values())

        def claim(transport: BaseTransport) -> tuple[bool, int]:
            caller = self._open[transport]
            return caller.is_welcome(), -held[caller.device]

        self.drop(min(transports, key=claim))


def _is_closed(transport: BaseTransport) -> bool:
    return bool(transport.get_extra_info("socket").fileno() < 0)
