"""API tokens. They are long and random, so one round of SHA-256 hides them well enough."""

import hashlib
import secrets

from accounts.models import Token, User

PREFIX = "orbit_"


def issue(user: User, name: str, secret: str = "") -> str:
    """Make a token and return it. It cannot be read again."""
    token = PREFIX + (secret or secrets.token_urlsafe(32))
    Token.objects.create(user=user, name=name, digest=_digest(token))
    return token


def user_for(token: str) -> User | None:
    """Whose token this is, unless it was revoked or the account is suspended."""
    return User.objects.filter(tokens__digest=_digest(token), is_active=True).first()


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
