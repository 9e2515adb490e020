from typing import Any

from allauth.account.auth_backends import AuthenticationBackend

from accounts.models import User


class Backend(AuthenticationBackend):  # type: ignore[misc]
    def get_user(self, user_id: Any) -> User | None:
        """Every request asks this, and building the query would take longer than running it."""
        found = User.objects.raw("SELECT * FROM accounts_user WHERE id = %s AND is_active", [user_id])
        return next(iter(found), None)
