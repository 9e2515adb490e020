from django.http import HttpRequest
from ninja.security import HttpBearer

from accounts import tokens
from accounts.models import User


class TokenRequest(HttpRequest):
    """The type of a request that `Token` has let in."""

    auth: User


class Token(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        return tokens.user_for(token.strip())
