"""Telling visitors apart by address and account, for limits and for taking turns."""

from collections.abc import Callable
from functools import lru_cache
from ipaddress import IPv6Address, ip_address, ip_network

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from accounts.models import User
from games.due.owners import Owner, acting_for


def client_address(peer: str, forwarded_for: str = "") -> str:
    """The visitor's address as the site's own proxies saw it. For IPv6 it is the household's network.

    >>> client_address("2001:db8::1"), client_address("::ffff:192.0.2.7")
    ('2001:db8::/64', '192.0.2.7')
    """
    hops = forwarded_for.split(",")
    if forwarded_for and 0 < settings.PROXIES <= len(hops):
        return _network_of(hops[-settings.PROXIES].strip()[:60]) or _network_of(peer)
    return _network_of(peer)


@lru_cache(maxsize=4096)
def _network_of(text: str) -> str:
    if text.startswith("[") or text.count(":") == 1:  # Some proxies add the port.
        text = text[1:].partition("]")[0] if text.startswith("[") else text.partition(":")[0]
    try:
        address = ip_address(text)
    except ValueError:
        return ""
    if isinstance(address, IPv6Address) and not address.is_loopback:
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return str(address)


@lru_cache(maxsize=4096)
def owner_at(address: str, account: int | None = None) -> Owner:
    """The address is hashed, because an owner is stored with its tasks."""
    return Owner(salted_hmac("owner", address, algorithm="sha256").hexdigest()[:16], str(account or ""))


def address_of(request: HttpRequest) -> str:
    return client_address(request.META.get("REMOTE_ADDR", ""), request.META.get("HTTP_X_FORWARDED_FOR", ""))


def owner_of(request: HttpRequest) -> Owner:
    user = getattr(request, "auth", None) or request.user  # The API's token sets `auth`.
    return owner_at(address_of(request), user.pk if isinstance(user, User) else None)


class OwnerMiddleware:
    """Work that a request schedules belongs to its sender."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        with acting_for(lambda: owner_of(request)):  # The view may yet make a guest or read a token.
            return self.get_response(request)
