"""Our overrides of allauth's behaviour."""

from typing import Any
from urllib.parse import quote

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core import ratelimit
from django.conf import settings
from django.contrib import messages
from django.core.validators import MaxLengthValidator
from django.http import HttpRequest
from django.urls import reverse
from django.utils.encoding import iri_to_uri

from accounts import mail, switching
from accounts.guests import guest_of
from accounts.models import SignupClosure, User
from accounts.zones import browser_zone

MAX_EMAIL_LENGTH = 254  # The length of its column.
MAX_URL_LENGTH = 2048
PARTLY_MERGED = (
    "The guest {guest} keeps any table where your account also has a seat, and whatever your account has "
    "no room for. The rest is now yours. Sign out to be that guest again."
)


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

    def clean_email(self, email: str) -> str:
        MaxLengthValidator(MAX_EMAIL_LENGTH)(email)
        return email

    def authenticate(self, request: HttpRequest, **credentials: Any) -> User | None:
        login = credentials.get("email") or credentials["username"]
        if not ratelimit.consume(request, action="wrong_password", key=_fold_case(login)):
            raise self.validation_error("too_many_login_attempts")
        user: User | None = super().authenticate(request, **credentials)
        if user is not None:
            self.forget_wrong_passwords(login)
        return user

    def forget_wrong_passwords(self, login: str) -> None:
        ratelimit.clear(self.request, action="wrong_password", key=_fold_case(login))

    def login(self, request: HttpRequest, user: User) -> None:
        guest = guest_of(request)
        if guest and guest.pk != user.pk:
            self._leave_guest(request, guest, user)
        super().login(request, user)

    def _leave_guest(self, request: HttpRequest, guest: User, user: User) -> None:
        if request.POST.get("someone_else"):
            switching.set_guest_aside(request)
            messages.info(request, f"The guest {guest} keeps its games, and is back when you sign out.")
        elif switching.merge_on_sign_in(request, guest, user):
            messages.info(request, f"All that you had as the guest {guest} is now in your account.")
        else:
            messages.warning(request, PARTLY_MERGED.format(guest=guest))

    def is_safe_url(self, url: str) -> bool:
        """Whether `next` may lead there. Django would take a bare word for the name of a route."""
        if not url.startswith(("/", "http://", "https://")) or len(iri_to_uri(url)) > MAX_URL_LENGTH:
            return False
        try:
            return bool(super().is_safe_url(url))
        except ValueError:
            return False

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        if mail.may_carry_links():
            super().send_mail(template_prefix, email, context)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("accounts:settings")

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        return settings.SITE_URL + reverse("account_confirm_email", args=[emailconfirmation.key])

    def get_reset_password_from_key_url(self, key: str) -> str:
        path = reverse("account_reset_password_from_key", args=["UID", "KEY"])
        return settings.SITE_URL + path.replace("UID-KEY", quote(key))


def _fold_case(login: str) -> str:
    """PostgreSQL compares names in upper case, where the long s is an S.

    >>> _fold_case("\\u017fAm")
    'sam'
    """
    return login.upper().lower()
