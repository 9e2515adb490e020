"""Whether this site's mail reaches anyone."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings

NON_DELIVERING_BACKENDS = (
    "django.core.mail.backends.console.EmailBackend",
    "django.core.mail.backends.dummy.EmailBackend",
)


def is_set_up() -> bool:
    """False without EMAIL_URL. No page may then promise a mail."""
    return settings.MAILERS["delivery"]["BACKEND"] not in NON_DELIVERING_BACKENDS


def may_carry_links() -> bool:
    """Without EMAIL_URL, mail is logged. On a shared site a logged reset link would give away an account."""
    return is_set_up() or all(map(_is_loopback, [settings.HOST, urlsplit(settings.SITE_URL).hostname or ""]))


def _is_loopback(host: str) -> bool:
    """
    >>> [_is_loopback(host) for host in ("localhost", "::1", "0.0.0.0", "orbit.example")]
    [True, True, False, False]
    """
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
