"""Secrets that a site makes for itself, once."""

import hmac
from base64 import urlsafe_b64encode
from collections.abc import Callable
from pathlib import Path

from django.conf import settings
from filelock import FileLock


def stored_secret(path: Path, make: Callable[[], str]) -> str:
    """The secret in this file, which is made first if need be. Only its owner can read it."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(path.with_suffix(".lock")):
        path.touch(mode=0o600)
        if not path.stat().st_size:
            path.write_text(make())
        return path.read_text().strip()


def vapid_key(*, keep: bool = True) -> str:
    """The key that signs pushes: 32 bytes in URL-safe base64. Without `keep`, a new one is not stored.

    A new one is derived from SECRET_KEY, so that a site's machines all make the same. It is stored so that
    pushes outlast a change of SECRET_KEY.
    """
    path = settings.DATA_DIR / "vapid-key"
    digest = hmac.digest(settings.SECRET_KEY.encode(), b"vapid-key", "sha256")
    derived = urlsafe_b64encode(digest).decode().rstrip("=")
    if settings.VAPID_KEY or not (keep or path.exists()):
        return settings.VAPID_KEY or derived
    return stored_secret(path, lambda: derived)
