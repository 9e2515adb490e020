"""allauth's forms and views, in our words and with room for guests."""

from typing import Any

from allauth.account import forms, views
from allauth.account.mixins import RedirectAuthenticatedUserMixin
from django.db import IntegrityError
from django.http import HttpRequest
from django.shortcuts import redirect

from accounts import names
from accounts.guests import guest_of
from accounts.models import User

NEW_PASSWORD = {"help_text": "At least 8 characters, and not a common one."}
AS_TYPED = {"autocapitalize": "none", "spellcheck": "false"}


class Reworded:
    """Sets each field's attributes from `wording`, and drops placeholders that repeat the label."""

    fields: dict[str, Any]
    wording: dict[str, dict[str, str]]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.widget.attrs.pop("placeholder", None)
            vars(field).update(self.wording.get(name, {}))


class SignupForm(Reworded, forms.SignupForm):  # type: ignore[misc]
    wording = {
        "username": {"label": "Name", "help_text": "Other players see it. Use letters, digits, - and _."},
        "email": {"help_text": "For turn notices, and in case you forget your password."},
        "password1": NEW_PASSWORD,
        "password2": {"label": "Password again"},
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].widget.attrs |= AS_TYPED | {"maxlength": names.LONGEST}


class LoginForm(Reworded, forms.LoginForm):  # type: ignore[misc]
    wording = {"login": {"label": "Name or email"}}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].widget.attrs |= AS_TYPED | {"autocomplete": "username"}


class ResetPasswordKeyForm(Reworded, forms.ResetPasswordKeyForm):  # type: ignore[misc]
    wording = {
        "password1": {"label": "New password", **NEW_PASSWORD},
        "password2": {"label": "New password again"},
    }


class ChangePasswordForm(Reworded, forms.ChangePasswordForm):  # type: ignore[misc]
    wording = {"oldpassword": {"label": "Current password"}, **ResetPasswordKeyForm.wording}


class ForGuestsToo(RedirectAuthenticatedUserMixin):  # type: ignore[misc]
    """allauth would send everyone who is signed in onward. We send on only those with an account."""

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if isinstance(request.user, User) and not request.user.is_guest:
            return redirect(self.get_authenticated_redirect_url())
        return super().dispatch(request, *args, **kwargs)


class LoginView(ForGuestsToo, views.LoginView):  # type: ignore[misc]
    pass


class SignupView(ForGuestsToo, views.SignupView):  # type: ignore[misc]
    def form_valid(self, form: Any) -> Any:
        try:
            return super().form_valid(form)
        except IntegrityError:  # Someone took the name after the form checked it.
            form.add_error("username", "That name is taken.")
            return self.form_invalid(form)


class KeepsGuest:
    """allauth signs out whoever opens another user's link. A guest could never sign back in."""

    request: HttpRequest

    def logout(self) -> None:
        if not guest_of(self.request):
            super().logout()  # type: ignore[misc]


class ConfirmEmailView(KeepsGuest, views.ConfirmEmailView):  # type: ignore[misc]
    pass


class PasswordResetFromKeyView(KeepsGuest, views.PasswordResetFromKeyView):  # type: ignore[misc]
    pass
