"""Web push: the site's key, the services that it will talk to, and sending."""

import re
import secrets
from base64 import urlsafe_b64encode
from collections.abc import Sequence
from datetime import timedelta
from functools import cache
from typing import Any
from urllib.parse import urlsplit

import msgspec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.urls import reverse
from py_vapid import Vapid

from config.secret import kept_secret
from games.notices import wording
from games.notices.models import Device, Notice

LIFETIME = timedelta(days=1)  # How long we try to reach a push service, and it a device.
TIMEOUT = 5

SERVICES = re.compile(
    r"""
      fcm\.googleapis\.com | jmt17\.google\.com  # Chrome, Chromium and their kin
    | updates\.push\.services\.mozilla\.com      # Firefox
    | [a-z0-9-]+\.push\.apple\.com               # Safari
    | [a-z0-9-]+\.notify\.windows\.com           # Edge
    """,
    re.VERBOSE,
)


class Gone(Exception):
    """The subscription will never work again."""


class Refused(Exception):
    """The service will never take this message."""


class Unavailable(Exception):
    """The service may take the message later."""


def is_push_service(endpoint: str) -> bool:
    """Whether this address is on a browser maker's push service, with no port or user name."""
    if not re.fullmatch(r"[!-~]+", endpoint):  # Parsers disagree about blanks and control characters.
        return False
    try:
        url = urlsplit(endpoint)
    except ValueError:
        return False
    return url.scheme == "https" and SERVICES.fullmatch(url.netloc) is not None


@cache
def _vapid() -> Any:
    """The key that signs pushes: 32 random bytes in URL-safe base64."""
    key = settings.VAPID_KEY or kept_secret(
        settings.DATA_DIR / "vapid-key", lambda: secrets.token_urlsafe(32)
    )
    vapid = Vapid.from_raw(key.encode())
    vapid.conf["no-strict"] = True  # Or it refuses to sign for a host name without a dot.
    return vapid


def public_key() -> str:
    """What a browser subscribes with."""
    point = _vapid().public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).decode().rstrip("=")


def message(notices: Sequence[Notice], time_zone: str) -> dict[str, str]:
    """What the service worker shows. It fits the 4 kB that every service takes."""
    lines = [wording.one_line(notice.text, 200) for notice in notices[:3]]
    if len(notices) == 1 and notices[0].deadline:
        lines.append(wording.deadline(notices[0], time_zone))
    urls = {notice.url for notice in notices}
    return {
        "title": wording.summary(notices),
        "body": "\n".join(lines),
        "url": urls.pop() if len(urls) == 1 else reverse("notices:inbox"),
    }


def send(device: Device, notices: Sequence[Notice]) -> None:
    """Push notices as one message, or raise `Gone`, `Refused` or `Unavailable`."""
    # These take a second to import, and many processes never push.
    import requests
    from pywebpush import WebPushException, webpush

    if not is_push_service(device.endpoint):
        raise Gone
    # The libraries' errors name the endpoint, which is a secret, so none of them is passed on.
    try:
        with requests.Session() as session:
            session.max_redirects = 0
            webpush(
                {"endpoint": device.endpoint, "keys": {"p256dh": device.p256dh, "auth": device.auth}},
                msgspec.json.encode(message(notices, device.user.time_zone)).decode(),
                vapid_private_key=_vapid(),
                vapid_claims={"sub": f"https://{urlsplit(settings.SITE_URL).hostname}"},
                headers={"Urgency": "high"},
                ttl=int(LIFETIME.total_seconds()),
                timeout=TIMEOUT,
                requests_session=session,
            )
    except requests.TooManyRedirects:
        raise Refused("a redirect") from None
    except requests.RequestException as error:
        raise Unavailable(type(error).__name__) from None
    except WebPushException as error:
        status = error.response.status_code
        if status in (404, 410):
            raise Gone from None
        raise (Unavailable if status == 429 or status >= 500 else Refused)(f"status {status}") from None
