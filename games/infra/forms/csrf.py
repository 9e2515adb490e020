"""Keeping a browser's open forms valid."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.http import HttpRequest


@contextmanager
def keeping_csrf_secret(request: HttpRequest) -> Iterator[None]:
    """Undo the change of CSRF secret that `login` makes, which would void every form that is already drawn.

    This is for a new guest, who does not know that they were signed in. Signing in to an account must
    still change the secret.
    """
    secret = request.META.get("CSRF_COOKIE")
    yield
    if secret:
        request.META["CSRF_COOKIE"] = secret
