"""Telling visitors apart by address and account, for limits and for taking turns."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from accounts.models import User
from games.infra.jobs.owners import acting_for, owner_at
from games.infra.network import network_of
from games.infra.pacing import current_visit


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
