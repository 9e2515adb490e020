from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import User
from games.apps.history.replays import Replay
from games.apps.tables.forms import BOT_CHOICES
from games.apps.tables.starting import Player

DEFAULT_BOT = "normal"


class ForkForm(forms.Form):
    """Which position, which seat is mine, and who takes each of the others: a bot, unless it says.

    A bot keeps its level.
    """

    def __init__(self, replay: Replay, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.names = replay.names[: len(replay.kits)]
        self.fields["at"] = forms.IntegerField(
            label=pgettext_lazy("in a replay", "Move"),
            min_value=0,
            max_value=replay.last,
            widget=forms.HiddenInput,
        )
        self.fields["seat"] = forms.TypedChoiceField(
            label=_("Whose place do you take?"),
            choices=[*enumerate(self.names)],
            coerce=int,
            widget=forms.RadioSelect,
        )
        who = [*BOT_CHOICES, ("me", _("Also on this device")), ("open", _("Open seat, for a friend"))]
        for number, name in enumerate(self.names):
            self.fields[f"player_{number}"] = forms.ChoiceField(
                label=_("In place of %(name)s") % {"name": name},
                choices=who,
                initial=replay.bots[number] or DEFAULT_BOT,
                required=False,
            )

    def seats(self) -> list[forms.BoundField]:
        return [self[f"player_{number}"] for number in range(len(self.names))]

    def players(self, me: User) -> list[Player | None]:
        chosen = [self.cleaned_data[field.name] or field.initial for field in self.seats()]
        chosen[self.cleaned_data["seat"]] = "me"
        return [{"me": Player(me), "open": None}.get(who, Player(bot=who)) for who in chosen]


class RecordForm(forms.Form):
    record = forms.FileField(
        label=_("Game record"),
        help_text=_("A JSON file of up to 1 MB and 20,000 moves."),
        widget=forms.FileInput({"accept": ".json,application/json"}),
    )
