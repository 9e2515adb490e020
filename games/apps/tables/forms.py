from typing import Any

from django import forms
from django.contrib.auth.models import AnonymousUser
from django.contrib.humanize.templatetags.humanize import intcomma
from django.db import transaction
from django.http import QueryDict
from django.utils.functional import lazy
from django.utils.text import format_lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.apps.tables import chat, hooks, seating
from games.apps.tables.bot_names import SEAT_NAMES
from games.apps.tables.clocks import PRESETS
from games.apps.tables.kits import kits_of, problem_with
from games.apps.tables.models import Table
from games.apps.tables.starting import Player
from games.core.board import AnyBoard
from games.core.engine import Kit, Option, Options

BOT_CHOICES = [(level, _(name)) for level, name in SEAT_NAMES.items()]

_figure = lazy(intcomma, str)


def sandbox_field() -> forms.BooleanField:
    return forms.BooleanField(
        label=_("Switch off “Try it out”"),
        help_text=_("It lets players try moves on a private board. A rated live game never has it."),
        required=False,
    )


class KitForm(forms.Form):
    """Asks for a kit, in a game that has them. One that these options rule out says what to change."""

    def __init__(
        self, board: AnyBoard, options: Options, user: User | AnonymousUser, *args: Any, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.board, self.kits = board, kits_of(user, board.game)
        self.problems = {name: problem_with(kit, board.game, options) for name, kit in self.kits.items()}
        if self.kits:
            self.fields["kit"] = self.kit_field(gettext(board.kit_name))

    def kit_field(self, label: str, *first: tuple[str, str]) -> forms.ChoiceField:
        ready_made = self.board.game.kits  # A name that a player gave is not translated.
        names = {
            name: gettext(name) if ready_made.get(name) == kit else name for name, kit in self.kits.items()
        }
        choices: list[Any] = [*first, *(choice for choice in names.items() if not self.problems[choice[0]])]
        if unplayable := [choice for choice in names.items() if self.problems[choice[0]]]:
            choices.append((gettext("Needs changes first"), unplayable))
        return forms.ChoiceField(label=label, choices=choices, required=False)

    def kit(self, field: str = "kit") -> Kit:
        return self.kits.get(self.cleaned_data.get(field, ""), "")

    def clean(self) -> None:
        for field, name in [*self.cleaned_data.items()]:
            if field.startswith("kit") and (problem := self.problems.get(name)):
                words = gettext("“%(name)s” cannot be played here. %(reason)s")
                self.add_error(field, forms.ValidationError(words, "kit", {"name": name, "reason": problem}))

    def refusal(self) -> str:
        """Why it is not valid, for a view that does not show the form again."""
        if self.has_error("kit", "kit"):
            return str(self.errors["kit"][0])
        return _("%(kit)s: choose one from the list.") % {"kit": gettext(self.board.kit_name)}


class JoinForm(KitForm):
    def __init__(self, table: Table, user: User | AnonymousUser, *args: Any, **kwargs: Any) -> None:
        super().__init__(table.board, table.game_options, user, *args, **kwargs)
        if table.position is not None:  # Every seat has its kit already.
            self.fields, self.kits = {}, {}


class NewTableForm(KitForm):
    seats = forms.TypedChoiceField(label=_("Players"), coerce=int, initial=2, widget=forms.RadioSelect)
    clock = forms.ChoiceField(
        label=_("Clock"),
        choices=lambda: [(name, str(clock)) for name, clock in PRESETS.items()],
        initial="slow",  # A listed table seats strangers, and a stranger may vanish.
        required=False,
        help_text=_("A live game is played in one sitting. A slow one takes a move or so a day."),
    )
    access = forms.ChoiceField(
        label=_("Who can find it"),
        choices=[("public", _("Anyone, in the lobby")), ("link", _("Only people with the link"))],
        initial="public",
        required=False,
        widget=forms.RadioSelect,
    )
    sandbox_off = sandbox_field()

    def __init__(self, board: AnyBoard, user: User | AnonymousUser, data: QueryDict | None = None) -> None:
        game = board.game
        sent = {option.name: data.get(f"option_{option.name}") if data else None for option in game.options}
        options = {
            o.name: value if (value := sent[o.name]) and value in o.values else o.default
            for o in game.options
        }
        super().__init__(board, options, user, data)
        self.fields["seats"].choices = [(size, size) for size in game.seat_counts]  # type: ignore[attr-defined]
        self.others = range(2, game.seat_counts[-1] + 1)
        who = [("", _("Open seat")), *BOT_CHOICES, ("me", _("Also on this device"))]
        for number in self.others:
            self.fields[f"player_{number}"] = forms.ChoiceField(
                label=_("Player %(number)d") % {"number": number}, choices=who, required=False
            )
            if self.kits:
                label = _("%(kit)s of player %(number)d") % {"kit": gettext(board.kit_name), "number": number}
                self.fields[f"kit_{number}"] = self.kit_field(label, ("", gettext("Any ready-made one")))
        for option in game.options:
            self.fields[f"option_{option.name}"] = forms.ChoiceField(
                label=gettext(option.label),
                choices=[(value, gettext(words)) for value, words in option.values.items()],
                help_text=option.help and gettext(option.help),
                required=False,
            )
        if game.voyage_option:
            self.fields["voyage"] = forms.BooleanField(
                label=_("Play the voyage"), help_text=gettext(game.voyage_option.voyage), required=False
            )

    def clean(self) -> None:
        for number in self.others:
            if not self.cleaned_data.get(f"player_{number}"):  # Its list is hidden, and its choice unused.
                self.cleaned_data.pop(f"kit_{number}", None)
        super().clean()

    def other_seats(self) -> list[tuple[int, forms.BoundField, forms.BoundField | None]]:
        return [(n, self[f"player_{n}"], self[f"kit_{n}"] if self.kits else None) for n in self.others]

    def options(self) -> list[tuple[forms.BoundField, Option]]:
        """Each option that has a choice to make."""
        options = self.board.game.options
        return [(self[f"option_{option.name}"], option) for option in options if len(option.values) > 1]

    @transaction.atomic
    def save(self, host: User) -> Table:
        data, game = self.cleaned_data, self.board.game
        others = [
            Player(host, kit=self.kit(f"kit_{n}"))
            if who == "me"
            else Player(bot=who, kit=self.kit(f"kit_{n}"))
            for n in range(2, data["seats"] + 1)
            if (who := data[f"player_{n}"])
        ]
        options = {option.name: data[f"option_{option.name}"] or option.default for option in game.options}
        if voyage := data.get("voyage") and game.voyage_option:
            options[voyage.name] = voyage.default
        table = seating.open_table(
            host,
            game.slug,
            data["seats"],
            options,
            kit=self.kit(),
            others=others,
            clock=PRESETS[data["clock"] or "none"],
            public=data["access"] != "link",
            sandbox_off=data["sandbox_off"],
        )
        if voyage:
            hooks.begin_voyage.ask(table)
        return table


class MoveForm(forms.Form):
    seat = forms.IntegerField(min_value=0)
    version = forms.IntegerField()
    move = forms.CharField(max_length=200, required=False)
    undo = forms.BooleanField(required=False)
    page = forms.CharField(max_length=32, required=False)


class MultilineField(forms.CharField):
    """Text in which a line break counts as one character, as it did where it was typed."""

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class ChatForm(forms.Form):
    text = MultilineField(
        max_length=chat.MAX_LINE,
        error_messages={
            "required": _("Write something first."),
            "max_length": format_lazy(
                _("A chat line can have at most {limit} characters."), limit=_figure(chat.MAX_LINE)
            ),
        },
    )


class NoteForm(forms.Form):
    note = MultilineField(
        max_length=chat.MAX_NOTE,
        required=False,
        strip=False,
        error_messages={
            "max_length": format_lazy(
                _("Not saved: a note can have at most {limit} characters."), limit=_figure(chat.MAX_NOTE)
            )
        },
    )


class InviteForm(forms.Form):
    name = forms.CharField(label=_("Invite a player by name"), max_length=150)


class UnseatForm(forms.Form):
    seat = forms.IntegerField()


class HolidayForm(forms.Form):
    first = forms.DateField(label=_("First day"), widget=forms.DateInput({"type": "date"}))
    last = forms.DateField(label=_("Last day"), widget=forms.DateInput({"type": "date"}))
