"""Where allauth's behaviour gives way to ours."""

from typing import Any
from urllib.parse import quote

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest
from django.urls import reverse

from accounts.guests import guest_of
from accounts.leaving import delete_account
from accounts.models import SignupClosure, User
from accounts.zones import browser_zone


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_taken": "That name is taken.",
        "username_blacklisted": "That name is reserved.",
        "username_password_mismatch": "That name and password do not match.",
        "email_password_mismatch": "That address and password do not match.",
        "enter_current_password": "That is not your current password.",
        "too_many_login_attempts": "Too many wrong passwords. Try again in five minutes.",
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return not SignupClosure.objects.exists()

    def clean_username(self, username: str, shallow: bool = False) -> str:
        guest = self.request and guest_of(self.request)  # A command has no request.
        is_own = guest is not None and guest.username.lower() == username.lower()
        return str(super().clean_username(username, shallow=shallow or is_own))

    def new_user(self, request: HttpRequest) -> User:
        """A guest who signs up keeps their row, and so their games."""
        if guest := guest_of(request):
            user = User.objects.get(pk=guest.pk)
            user.is_guest = False
            return user
        return User(time_zone=browser_zone(request))

    def login(self, request: HttpRequest, user: User) -> None:
        guest = guest_of(request)
        super().login(request, user)
        if guest and guest.pk != user.pk:
            # Nobody can be that guest again, and its opponents should not be left waiting.
            delete_account(guest)
            messages.info(request, f"The guest {guest.username} has left its games.")

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("accounts:settings")

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        return settings.SITE_URL + reverse("account_confirm_email", args=[emailconfirmation.key])

    def get_reset_password_from_key_url(self, key: str) -> str:
        path = reverse("account_reset_password_from_key", args=["UID", "KEY"])
        return settings.SITE_URL + path.replace("UID-KEY", quote(key))
