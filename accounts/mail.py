"""Whether this site's mail reaches anyone."""

from urllib.parse import urlsplit

from django.conf import settings

from games.infra.network import is_loopback

NON_DELIVERING_BACKENDS = (
    "django.core.mail.backends.console.EmailBackend",
    "django.core.mail.backends.dummy.EmailBackend",
)


def is_set_up() -> bool:
    """False without EMAIL_URL. No page may then promise a mail."""
    return settings.MAILERS["delivery"]["BACKEND"] not in NON_DELIVERING_BACKENDS


def may_carry_links() -> bool:
    """Without EMAIL_URL, mail is logged. On a shared site a logged reset link would give away an account."""
    return is_set_up() or all(map(is_loopback, [settings.HOST, urlsplit(settings.SITE_URL).hostname or ""]))
