"""The forms of the settings page."""

from typing import Any

from django import forms

from accounts.models import User
from accounts.zones import zone_choices
from games.infra.forms.editing import MergeEditsMixin

MAX_TOKENS = 20


class PreferencesForm(MergeEditsMixin, forms.ModelForm[User]):
    time_zone = forms.ChoiceField(choices=zone_choices, help_text="Clocks, deadlines and mail use it.")

    class Meta:
        model = User
        fields = ["time_zone", "chime", "is_program"]
        labels = {"is_program": "This account is a program"}
        help_texts = {"is_program": "Other players then see “program” beside its name."}


class UserForm(forms.Form):
    """A form about the signed-in user."""

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user


class BlockForm(UserForm):
    name = forms.CharField(
        label="Player to block", max_length=150, error_messages={"required": "Name a player."}
    )

    def clean_name(self) -> User:
        name = self.cleaned_data["name"]
        player = User.objects.filter(username__iexact=name).first()
        if player is None:
            raise forms.ValidationError(f"No player is called {name}.")
        if player == self.user:
            raise forms.ValidationError("You cannot block yourself.")
        return player


class TokenForm(UserForm):
    name = forms.CharField(label="What the new token is for", max_length=40)

    def clean_name(self) -> str:
        if self.user.tokens.count() >= MAX_TOKENS:
            raise forms.ValidationError(f"An account can have {MAX_TOKENS} tokens. Revoke one first.")
        return str(self.cleaned_data["name"])


class DeleteForm(UserForm):
    password = forms.CharField(
        label="Your password", strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(user, *args, **kwargs)
        if user.is_guest:
            del self.fields["password"]

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password.")

    def clean(self) -> None:
        if self.user.is_guest and "password" in self.data:  # From a page drawn before the guest came back.
            raise forms.ValidationError(f"You are now the guest {self.user}, so nothing was deleted.")
