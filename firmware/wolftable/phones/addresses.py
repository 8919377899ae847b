"""The addresses at which phones may find this computer. No other host is asked."""

from ipaddress import IPv4Address

import ifaddr

EVERY_ADDRESS = "0.0.0.0"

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


def join_address(address: str, port: int, code: str) -> str:
    return f"http://{address}:{port}/?code={code}"
