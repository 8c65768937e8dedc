"""Listening on a port, and finding this machine's address on the local network."""

import errno
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address

import ifaddr

from common.errors import Refused

_VIRTUAL_ADAPTERS = ("br-", "bridge", "docker", "tailscale", "tun", "utun", "vbox", "veth", "virbr")
_VIRTUAL_WORDS = ("virtual", "vmware", "vpn")


def listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise Refused(f"There is no port {port}. Choose one from 1024 to 65535.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refused(
                f"Port {port} is already in use, perhaps by another Muster. "
                f"Stop that program, or add --port {port + 1 if port < 65535 else 8000}."
            ) from None
        if error.errno == errno.EACCES:
            raise Refused(f"This user may not listen on port {port}. Try --port 8000.") from None
        raise Refused(f"Muster cannot listen on {host}: {error.strerror}.") from None


def lan_addresses() -> list[str]:
    """This machine's addresses, read from its own adapters. Nothing is sent anywhere."""
    return rank_addresses(
        (adapter.nice_name, address.ip)
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str)
    )


def rank_addresses(adapters: Iterable[tuple[str, str]]) -> list[str]:
    """First comes the one that a phone on the same Wi-Fi is likeliest to reach."""

    def unlikeliness(adapter: tuple[str, str]) -> tuple[bool, ...]:
        name, address = adapter[0].lower(), IPv4Address(adapter[1])
        is_virtual = name.startswith(_VIRTUAL_ADAPTERS) or any(w in name for w in _VIRTUAL_WORDS)
        is_domestic = adapter[1].startswith("192.168.")
        return address.is_link_local, is_virtual, not address.is_private, not is_domestic

    ranked = sorted(adapters, key=unlikeliness)
    return [address for _, address in ranked if not IPv4Address(address).is_loopback]


def machine_names() -> list[str]:
    name = socket.gethostname().lower()
    return [name, f"{name.partition('.')[0]}.local"]


def in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host
