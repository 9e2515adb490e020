"""Addresses and names: the visitor's, and this machine's."""

import logging
import re
import socket
from functools import cache, lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import ifaddr
from django.conf import settings
from django.http.request import split_domain_port, validate_host

logger = logging.getLogger(__name__)

EVERY_INTERFACE = ("0.0.0.0", "::")


def parse_address(text: str) -> IPv4Address | IPv6Address | None:
    """An IP address, without the brackets or port that a header may add. None for anything else.

    >>> [str(parse_address(text)) for text in ("10.0.0.7:5012", "[::1]:80", "::ffff:10.0.0.7", "unknown")]
    ['10.0.0.7', '::1', '10.0.0.7', 'None']
    """
    wrapped = re.fullmatch(r"\[(.*)\](?::\d+)?|([\d.]+):\d+", text := text.strip())
    try:
        address = ip_address(wrapped[1] or wrapped[2] if wrapped else text)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def client_address(peer: str, forwarded_for: str) -> str:
    """The visitor's IP address, from the connection's other end and the X-Forwarded-For header.

    Each proxy appends one entry. A visitor can forge those before them, so the count is from the right.
    """
    if not (settings.PROXIES and forwarded_for):
        return str(parse_address(peer) or peer)
    entries = forwarded_for.split(",")[-settings.PROXIES :]
    if len(entries) < settings.PROXIES:
        _log_too_few_proxies(settings.PROXIES, len(entries))
    return str(parse_address(entries[0]) or peer)


@cache  # Once, not for every request.
def _log_too_few_proxies(expected: int, found: int) -> None:
    logger.warning("PROXIES is %d, but a request came through only %d. Lower it.", expected, found)


@lru_cache(maxsize=4096)
def network_of(text: str) -> str:
    """What counts as one address. An IPv6 household has a whole network to choose from.

    >>> network_of("2001:db8::1"), network_of("::ffff:192.0.2.7")
    ('2001:db8::/64', '192.0.2.7')
    """
    try:
        address = ip_address(text)
    except ValueError:
        return ""
    if isinstance(address, IPv6Address) and not address.is_loopback:
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return str(address)


def is_allowed_host(host: str) -> bool:
    """Whether a Host header names this site. Other names could be pointed at it by a stranger's page."""
    name, _ = split_domain_port(host)
    if not settings.HOME_NETWORK:
        return validate_host(name, settings.ALLOWED_HOSTS)
    # Any IP address will do: a router may hand out a new one, and a container does not know its host's.
    machine = socket.gethostname().lower()
    short = machine.partition(".")[0]
    return name in ("localhost", machine, short, f"{short}.local") or parse_address(name) is not None


def local_address() -> str:
    """Where others on this machine's network reach it. Real interfaces are listed before virtual ones."""
    for adapter in ifaddr.get_adapters():
        for entry in adapter.ips:
            address = parse_address(entry.ip) if isinstance(entry.ip, str) else None  # IPv6 is a tuple.
            if address and not (address.is_loopback or address.is_link_local):
                return str(address)
    return "localhost"


def is_loopback(host: str) -> bool:
    """
    >>> [is_loopback(host) for host in ("localhost", "::1", "0.0.0.0", "orbit.example")]
    [True, True, False, False]
    """
    address = parse_address(host)
    return address.is_loopback if address else host == "localhost"
