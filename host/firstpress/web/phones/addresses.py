"""The addresses at which phones can reach this machine."""

import contextlib
import ipaddress
import socket

import ifaddr


def is_address(name: str) -> bool:
    with contextlib.suppress(ValueError):
        return bool(ipaddress.IPv4Address(name))
    return False


def is_own_name(name: str, chosen: str | None) -> bool:
    """Tell whether a name is this machine's. Another site can't be a bare address."""
    own = socket.gethostname().lower().partition(".")[0]
    return is_address(name) or name in (own, f"{own}.local", (chosen or "").lower())


def own_addresses() -> list[str]:
    """Return this machine's addresses, those of home and school networks first."""
    found = {
        ipaddress.IPv4Address(each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
    }
    usable = sorted(ip for ip in found if not ip.is_loopback and not ip.is_link_local)
    return sorted(map(str, usable), key=lambda ip: not ip.startswith(("192.168.", "10.")))
