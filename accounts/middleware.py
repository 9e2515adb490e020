from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from accounts.limits import TooFast
from accounts.models import User
from accounts.zones import browser_zone


class VisitorMiddleware:
    """Shows times in the user's zone, notes the day of their visit, and answers TooFast with a 429."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        user = request.user
        if isinstance(user, User) and timezone.now() - user.last_seen > timedelta(days=1):
            user.last_seen = timezone.now()
            with suppress(OperationalError):  # A full disk must not keep anyone from reading.
                User.objects.filter(pk=user.pk).update(last_seen=user.last_seen)
        with timezone.override(user.time_zone if isinstance(user, User) else browser_zone(request)):
            return self.get_response(request)

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, TooFast):
            return None
        response = render(request, "429.html", {"exception": exception}, status=429)
        response["Retry-After"] = exception.wait
        return response
