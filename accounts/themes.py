"""The choice between the light theme, the dark one, and whichever the system asks for."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.models import User

# Each theme, with the media query under which the light colours apply.
LIGHT_MEDIA = {"system": "(prefers-color-scheme: light)", "light": "all", "dark": "not all"}
COOKIE = "theme"
COOKIE_AGE = timedelta(days=400)  # The longest that browsers keep one.


def chosen(request: HttpRequest) -> str:
    """The account's choice, or else the last one made in this browser."""
    theme = getattr(getattr(request, "user", None), "theme", "") or request.COOKIES.get(COOKIE, "")
    return theme if theme in LIGHT_MEDIA else "system"


@require_POST
def choose(request: HttpRequest) -> HttpResponse:
    """The cookie is for visitors, and keeps the look from changing when a player signs out."""
    theme = request.POST.get("theme", "")
    if theme not in LIGHT_MEDIA:
        return HttpResponseBadRequest(_("There is no such theme."), content_type="text/plain; charset=utf-8")
    if request.user.is_authenticated:
        User.objects.filter(pk=request.user.pk).update(theme=theme)
    back = request.POST.get("next", "")
    is_ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
    response = (
        HttpResponse(status=204) if request.headers.get("HX-Request") else redirect(back if is_ours else "/")
    )
    response.set_cookie(COOKIE, theme, COOKIE_AGE, secure=request.is_secure(), httponly=True, samesite="Lax")
    return response
