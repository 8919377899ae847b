"""The addresses at which phones may find this computer. No other host is asked."""

import time
from functools import lru_cache
from ipaddress import IPv4Address

import ifaddr

from wolftable.core.errors import InputError
from wolftable_engine.text import quoted

EVERY_ADDRESS = "0.0.0.0"

_ADDRESSES_LAST = 3
"""Seconds. The computer may move to a hotspot while it serves."""
_NOT_FOR_PHONES = (
    *("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "tun", "utun", "tap", "wg"),
    *("tailscale", "zt", "hyper-v", "virtualbox", "vmware"),
)
"""How the names of virtual networks begin."""


def own_addresses() -> list[str]:
    """All but loopback's, the likeliest to be the home network first."""
    found = [
        (adapter.nice_name.lower().startswith(_NOT_FOR_PHONES), IPv4Address(each.ip))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
    ]
    found.sort(key=lambda it: (it[1].is_link_local, it[0], not it[1].is_private, -it[1].packed[0]))
    return [str(address) for _, address in found if not address.is_loopback]


def addresses_of(bound_to: str) -> list[str]:
    """Where a server that listens on this address can be found."""
    if bound_to != EVERY_ADDRESS:
        return [bound_to]
    return _addresses_in(int(time.monotonic() / _ADDRESSES_LAST))


@lru_cache(maxsize=1)
def _addresses_in(period: int) -> list[str]:
    return own_addresses()


def checked_address(address: str | None) -> str:
    """Only numbers, since looking a name up would mean asking another host."""
    if address is None or address == "localhost":
        return "127.0.0.1" if address else EVERY_ADDRESS
    try:
        return str(IPv4Address(address.strip()))
    except ValueError:
        raise InputError(
            f"{quoted(address)} is no IPv4 address. Write one such as 192.168.1.20, "
            "or leave --host out."
        ) from None


def join_address(address: str, port: int, code: str) -> str:
    return f"http://{address}:{port}/?code={code}"
