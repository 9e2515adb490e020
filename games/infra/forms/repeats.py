"""One filled form acts once, however often the browser sends it.

Django masks the CSRF token differently each time it renders a page. So that token, the browser's cookies,
the address and the fields together name one filled form, and no template needs a field for the purpose.
Going back and using a form again is a new use, because Back fetches the page again (`stale.py`).

A repeat waits for the first request. If that was answered with a redirect, the repeat gets the same redirect
and cookies. Any other answer (a refusal, an error, a download) is not kept, and the view runs again.
A view that acts and then answers with a page must therefore ask `submission_of`.

Requests by htmx and by programs pass through: their page stays, so the same fields can be meant twice.
"""

import hashlib
import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from http.cookies import SimpleCookie
from time import sleep
from typing import NamedTuple

import msgspec
from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.template.loader import render_to_string
from django.urls import Resolver404, resolve

from games.infra.forms import hooks
from games.infra.forms.encrypted_cache import EncryptedEntry

REPEAT_SECONDS = 120  # How long a redirect and its cookies are kept for a repeat.
RELOAD_SECONDS = 24 * 3600  # How long a form that was answered with a page is recognised.
NEW_GUEST_SECONDS = 30  # How long a browser without its new guest's cookie is taken for that guest.
LOCK_SECONDS = 60  # After this, the process that held a lock is taken to have died.

# A waiting repeat holds a request thread, so only a few may wait for long.
SHORT_WAIT_SECONDS = 0.5
LONG_WAIT_SECONDS = 20
POLL_SECONDS = 0.02
long_waiters = threading.BoundedSemaphore(2)


@dataclass
class Submission:
    """What a view can know about the filled form that it is answering."""

    secret: str  # Unguessable and stored nowhere. A repeat from the same browser has the same one.
    is_repeat: bool = False  # Whether an earlier request with this secret was answered with a page.


class Cookies(NamedTuple):
    csrf: str
    session: str


class Redirect(msgspec.Struct):
    status: int
    location: str
    cookies: list[str]


class StillWorking(Exception):
    """The first request has not finished, and the repeat can wait no longer."""


def submission_of(request: HttpRequest) -> Submission:
    found: Submission | None = getattr(request, "submission", None)
    return found or Submission(secrets.token_urlsafe(32))


class RepeatMiddleware:
    """Must come before the session and CSRF middleware, to see the cookies that they set."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if not _is_browser_form(request):
            return self.get_response(request)
        form = _fingerprint(request)
        csrf, session = _cookies(request)
        try:
            with ExitStack() as locks:
                if not session:  # Otherwise two different buttons would each make a guest.
                    locks.enter_context(_locked(EncryptedEntry("visitor", csrf)))
                locks.enter_context(_locked(EncryptedEntry("form", csrf, form)))
                return self._answer(request, form)
        except StillWorking:
            page = render_to_string("forms/still_working.html")
            return HttpResponse(page, status=503, headers={"Retry-After": "5", "Cache-Control": "no-store"})

    def _answer(self, request: HttpRequest, form: str) -> HttpResponseBase:
        sent = _cookies(request)
        if replay := _replay(sent, form):
            return replay
        response = self._run_view(request, form) if sent.session else self._run_for_visitor(request, form)
        if response.status_code in (302, 303):
            cookies = [cookie.OutputString() for cookie in response.cookies.values()]
            redirect = Redirect(response.status_code, response["Location"], cookies)
            # The browser may send its repeat before or after it has taken the new cookies.
            for held in {sent, _cookies(request, response)}:
                EncryptedEntry("redirect", *held, form).set(redirect, REPEAT_SECONDS)
        return response

    def _run_for_visitor(self, request: HttpRequest, form: str) -> HttpResponseBase:
        """A browser that was just made a guest, and does not have the cookie yet, acts as that guest."""
        name, new_guest = settings.SESSION_COOKIE_NAME, EncryptedEntry("new guest", _cookies(request).csrf)
        if cookie := new_guest.get(str):
            request.COOKIES[name] = SimpleCookie(cookie)[name].value
        response = _replay(_cookies(request), form) or self._run_view(request, form)
        if name not in response.cookies:
            response.cookies.load(cookie or "")
        elif hooks.is_guest.ask(request):
            # Never an account's session: that goes only to a repeat of the form that held the password.
            new_guest.set(response.cookies[name].OutputString(), NEW_GUEST_SECONDS)
        return response

    def _run_view(self, request: HttpRequest, form: str) -> HttpResponseBase:
        page = EncryptedEntry("page", *_cookies(request), form)
        known_salt = page.get(str)
        # With a new salt, a form that has been forgotten cannot bring back a secret that was revoked.
        salt = known_salt or secrets.token_hex()
        request.submission = Submission(page.derive(salt), bool(known_salt))  # type: ignore[attr-defined]
        response = self.get_response(request)
        if response.status_code == 200:
            page.set(salt, RELOAD_SECONDS)
        return response


def _is_browser_form(request: HttpRequest) -> bool:
    if request.method != "POST" or "HX-Request" in request.headers:
        return False
    try:
        if getattr(resolve(request.path_info).func, "csrf_exempt", False):
            return False  # Such a view may read the body itself, which `request.POST` can use up.
    except Resolver404:
        return False
    is_masked = len(request.POST.get("csrfmiddlewaretoken", "")) == CSRF_TOKEN_LENGTH
    return is_masked and settings.CSRF_COOKIE_NAME in request.COOKIES


def _fingerprint(request: HttpRequest) -> str:
    """A digest of the address, fields and files. It is quick to compute, so it must never be stored."""
    files = []
    for name, uploads in request.FILES.lists():
        for upload in uploads:
            files.append((name, hashlib.sha256(upload.read()).hexdigest()))
            upload.seek(0)
    parts = (request.get_full_path(), sorted(request.POST.lists()), files)
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


def _cookies(request: HttpRequest, response: HttpResponseBase | None = None) -> Cookies:
    """The browser's CSRF secret and session key, or those that it will hold once it has the response."""
    held = dict(request.COOKIES)
    if response is not None:
        held |= {name: cookie.value for name, cookie in response.cookies.items()}
    return Cookies(held[settings.CSRF_COOKIE_NAME], held.get(settings.SESSION_COOKIE_NAME, ""))


def _replay(cookies: Cookies, form: str) -> HttpResponse | None:
    if (redirect := EncryptedEntry("redirect", *cookies, form).get(Redirect)) is None:
        return None
    headers = {"Location": redirect.location, "Cache-Control": "no-store"}
    response = HttpResponse(status=redirect.status, headers=headers)
    for cookie in redirect.cookies:
        response.cookies.load(cookie)
    return response


@contextmanager
def _locked(entry: EncryptedEntry) -> Iterator[None]:
    """Hold a lock that all of the site's processes share. Raises StillWorking."""
    if not _acquire(entry, SHORT_WAIT_SECONDS):
        if not long_waiters.acquire(blocking=False):
            raise StillWorking
        try:
            if not _acquire(entry, LONG_WAIT_SECONDS):
                raise StillWorking
        finally:
            long_waiters.release()
    try:
        yield
    finally:
        cache.delete(entry.key)


def _acquire(entry: EncryptedEntry, seconds: float) -> bool:
    tries_left = round(seconds / POLL_SECONDS)
    while not cache.add(entry.key, True, LOCK_SECONDS):
        if not tries_left:
            return False
        tries_left -= 1
        sleep(POLL_SECONDS)
    return True
