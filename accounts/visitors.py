"""Telling visitors apart by address and account, for limits and for taking turns."""

from collections.abc import Callable
from functools import lru_cache
from ipaddress import IPv6Address, ip_address, ip_network

from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from accounts.models import User
from games.infra.jobs.owners import Owner, acting_for
from games.infra.pacing import current_visit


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


@lru_cache(maxsize=4096)
def owner_at(address: str, account: int | None = None) -> Owner:
    """The address is hashed, because an owner is stored with its tasks."""
    return Owner(salted_hmac("owner", address, algorithm="sha256").hexdigest()[:16], str(account or ""))


def address_of(request: HttpRequest) -> str:
    return network_of(request.META.get("REMOTE_ADDR", ""))


def _account_of(request: HttpRequest) -> int | None:
    user = getattr(request, "auth", None) or request.user  # The API's token sets `auth`.
    return user.pk if isinstance(user, User) else None


class OwnerMiddleware:
    """Work that a request schedules belongs to its sender, and so does the time that it takes."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        # A function, because the view may yet make a guest or read a token.
        with acting_for(lambda: owner_at(address_of(request), _account_of(request))):
            response = self.get_response(request)
        if visit := current_visit.get():
            visit.account = _account_of(request) or 0
        return response
