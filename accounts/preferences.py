"""Choices that a visitor can make too: the theme and the language."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme

from accounts.models import User
from games.infra.forms.stale import sending_page

COOKIE_AGE = timedelta(days=400)  # The longest that browsers keep one.


def keep(request: HttpRequest, name: str, value: str) -> HttpResponse:
    """Store a choice in the account's field and the cookie of this name, and go back to the page.

    The cookie is for visitors, and keeps the site from changing when a player signs out.
    """
    if request.user.is_authenticated:
        User.objects.filter(pk=request.user.pk).update(**{name: value})
    back = request.POST.get("next", "")
    if not (back.startswith("/") and url_has_allowed_host_and_scheme(back, None)):
        back = sending_page(request)
    response = HttpResponse(status=204) if request.headers.get("HX-Request") else redirect(back)
    response.set_cookie(name, value, COOKIE_AGE, secure=request.is_secure(), httponly=True, samesite="Lax")
    return response
