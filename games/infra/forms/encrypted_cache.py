"""Short-lived values in the cache, which only someone who knows their name can read."""

from base64 import urlsafe_b64encode
from typing import TypeVar

import msgspec
from cryptography.fernet import Fernet
from django.core.cache import cache
from django.utils.crypto import salted_hmac

T = TypeVar("T")


class EncryptedEntry:
    """A cache entry that is encrypted under its own name, of which the cache sees only a keyed digest.

    The names hold a browser's cookies, so a copy of the cache gives away no session, even with SECRET_KEY.
    """

    def __init__(self, *name: str) -> None:
        self._name = ascii(name)
        self.key = f"forms:{self.derive('cache key')}"

    def derive(self, purpose: str) -> str:
        """256 bits as 43 URL-safe characters, which only this name and purpose give."""
        digest = salted_hmac(f"games.infra.forms {purpose}", self._name, algorithm="sha256").digest()
        return urlsafe_b64encode(digest).decode().rstrip("=")

    def get(self, kind: type[T]) -> T | None:
        encrypted = cache.get(self.key)
        return (
            None if encrypted is None else msgspec.json.decode(self._cipher().decrypt(encrypted), type=kind)
        )

    def set(self, value: object, seconds: int) -> None:
        cache.set(self.key, self._cipher().encrypt(msgspec.json.encode(value)), seconds)

    def _cipher(self) -> Fernet:
        return Fernet(f"{self.derive('cipher key')}=")
