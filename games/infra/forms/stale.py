"""Pages that have grown old: reached by Back, or left open while their user signed out."""

from collections.abc import Callable
from urllib.parse import parse_qs, urlsplit, urlunsplit

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponseBase
from django.utils.cache import add_never_cache_headers
from django.utils.http import url_has_allowed_host_and_scheme

from games.infra.forms import hooks


class StalePageMiddleware:
    """Makes Back fetch a page again, and makes a redirect to sign in come back to a whole page.

    Some browsers keep a page in memory whatever its headers say. `static/forms/stale.js` reloads those.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = self.get_response(request)
        if response.status_code == 302:
            _fix_sign_in_redirect(request, response)
        if not response.has_header("Cache-Control"):
            add_never_cache_headers(response)
        return response


def _fix_sign_in_redirect(request: HttpRequest, response: HttpResponseBase) -> None:
    """Point `next` at the sending page. Otherwise signing in ends on a POST-only route or a fragment."""
    is_htmx = "HX-Request" in request.headers
    if request.method != "POST" and not is_htmx:
        return
    target = urlsplit(response["Location"])
    comes_back = parse_qs(target.query).get("next") == [request.get_full_path()]
    if not comes_back or target.path not in hooks.sign_in_paths.ask():
        return
    response["Location"] = redirect_to_login(sending_page(request), target.path).url
    if is_htmx:  # The browser would follow a redirect unseen, and htmx would swap in the sign-in page.
        response.status_code = 200
        response["HX-Redirect"] = response["Location"]
        del response["Location"]


def sending_page(request: HttpRequest) -> str:
    """A path on this site, whatever the headers claim."""
    try:
        page = urlsplit(request.headers.get("HX-Current-URL") or request.headers.get("Referer", ""))
    except ValueError:
        return "/"
    path = urlunsplit(("", "", page.path, page.query, ""))
    return path if path.startswith("/") and url_has_allowed_host_and_scheme(path, None) else "/"
