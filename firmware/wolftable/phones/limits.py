"""How much one phone may ask of the server, so that it cannot disturb the rest."""

from dataclasses import dataclass

from wolftable.web.guards import Rate

_REQUESTS = Rate(at_once=600, a_second=50)
_ORDERS = Rate(at_once=100, a_second=20)
_NAMES = Rate(at_once=12, a_second=0.2)


@dataclass(frozen=True)
class Limits:
    """A device is an address. This computer is none, and each of its pages counts alone."""

    largest_order: int = 2048
    """In bytes."""
    connections: int = 200
    """Below the 256 open files that macOS allows a program."""
    device_connections: int = 16
    requests: Rate = _REQUESTS
    """A device's new connections and HTTP requests."""
    orders: Rate = _ORDERS
    names: Rate = _NAMES
    """A device's joins and renames, each of which is a write to disk."""
    silence: float = 7
    """Seconds in which to say hello, and then between one word or ping and the next."""
