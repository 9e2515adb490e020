"""One form for each of the organiser's powers."""

import re
from typing import Any, ClassVar

from django import forms
from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils.text import Truncator

from accounts.models import User
from games.leagues.forms import TermsForm, written
from games.leagues.models import MAX_ENTRANTS, Fixture, Group, League, Season
from games.leagues.powers import Powers
from games.leagues.rules.ranking import POINTS
from games.tables.forms import Lines
from games.tables.models import Table

Status = Season.Status
PADDING = " \t\"'“”‘’@\N{NO-BREAK SPACE}\N{ZERO WIDTH SPACE}\N{BYTE ORDER MARK}"


class PlayerField(forms.CharField):
    def __init__(self, label: str, **kwargs: Any) -> None:
        typing = {"list": "players", "autocomplete": "off", "autocapitalize": "none"}
        super().__init__(label=label, max_length=150, widget=forms.TextInput(typing), **kwargs)

    def clean(self, value: Any) -> User | None:
        if not (name := super().clean(value)):
            return None
        if user := User.objects.filter(username__iexact=name.strip(PADDING)).first():
            return user
        raise forms.ValidationError(f"Nobody here is called “{name}”.")


class NamesField(forms.CharField):
    widget = forms.Textarea({"rows": 4, "autocapitalize": "none", "spellcheck": "false"})

    def clean(self, value: Any) -> list[str]:
        r"""
        >>> NamesField().clean('ada, @ben;\r\n"Cleo"\tADA')
        ['ada', 'ben', 'Cleo']
        """
        names: dict[str, str] = {}
        for line in super().clean(value).splitlines():
            for part in re.split("[,;\t]", line):
                if name := part.strip(PADDING):
                    names.setdefault(name.lower(), name)
        if not 0 < len(names) <= MAX_ENTRANTS:
            raise forms.ValidationError(f"Paste from 1 to {MAX_ENTRANTS:,} names.")
        return list(names.values())


class PowerForm(forms.Form):
    slug: ClassVar[str]
    title: ClassVar[str]
    help: ClassVar[str]
    button: ClassVar[str]
    drastic: ClassVar[bool] = False
    during: ClassVar[tuple[str, ...]] = tuple(Status)

    reason = Lines(label="Reason, for the public log", max_length=500)

    def __init__(self, league: League, data: Any = None) -> None:
        super().__init__(data, auto_id=f"{self.slug}-%s")
        self.league = league
        self.set_up()
        self.fields["reason"] = self.fields.pop("reason")  # It is asked for last.

    def set_up(self) -> None:
        """Add the fields that depend on the league."""

    def applies(self) -> bool:
        return self.league.season.status in self.during

    def use(self, powers: Powers, **values: Any) -> None:
        """Call the power that this form is named for, with the form's values."""
        getattr(powers, self.slug.replace("-", "_"))(**values)

    def outcome(self) -> tuple[str, str]:
        """What to tell the organiser afterwards: a success, and perhaps a warning."""
        return str(self.league.acts.first()), ""


class Invite(PowerForm):
    slug, title, button = "invite", "Invite players", "Invite"
    help = "Paste account names, separated by lines, commas or semicolons. Send everyone else the link."
    names = NamesField(label="Account names")

    def set_up(self) -> None:
        self.fields["reason"].initial = "New players"

    def use(self, powers: Powers, **values: Any) -> None:
        self.invited, self.unknown = powers.invite(**values)

    def outcome(self) -> tuple[str, str]:
        unknown = Truncator(", ".join(self.unknown)).chars(1000)
        warning = unknown and f"These could not be invited by name, so send them the link: {unknown}"
        return f"Newly invited: {self.invited}.", warning


class Admit(PowerForm):
    slug, title, button = "admit", "Admit a player", "Admit"
    help = "Someone who has asked to join, or who was removed."
    user = PlayerField("Player")


class Remove(PowerForm):
    slug, title, button, drastic = "remove", "Remove a player", "Remove", True
    help = (
        "Their finished results stand, and their running games are forfeited. They stay out until admitted."
    )
    user = PlayerField("Player")


class Substitute(PowerForm):
    slug, title, button = "substitute", "Bring in a substitute", "Substitute"
    help = "For a player who has made no move. Their games begin again. At a time-out this happens by itself."
    during = (Status.PLAYING,)
    user = PlayerField("Player who leaves")
    other = PlayerField("Player from the waiting list")

    def applies(self) -> bool:
        return super().applies() and self.league.season.takes_substitutes


class Swap(PowerForm):
    slug, title, button = "swap", "Swap two players", "Swap"
    help = "They exchange groups and seats, wherever the final draw puts them."
    during = (Status.SIGNUP,)
    user = PlayerField("Player")
    other = PlayerField("Other player")


class Write(PowerForm):
    slug, title, button = "write", "Write to a group", "Send"
    help = "Its players get a notice, and anyone can read the message in the log."
    during = (Status.PLAYING,)
    reason = Lines(label="Message", max_length=1000, widget=forms.Textarea({"rows": 3}))

    def set_up(self) -> None:
        groups = Group.objects.filter(season=self.league.season)
        self.fields["group"] = forms.ModelChoiceField(groups, to_field_name="name", empty_label=None)


class NameDeputy(PowerForm):
    slug, title, button = "name-deputy", "Name a deputy", "Save"
    help = "A deputy has all your other powers, and can rule on your games."
    user = PlayerField("Deputy", required=False, help_text="Leave it empty to have none.")


class StartNow(PowerForm):
    slug, title, button = "start-now", "Start the season now", "Start now"
    help = "Sign-up closes, and the games begin."
    during = (Status.SIGNUP,)


class EndNow(PowerForm):
    slug, title, button = "end-now", "End the season now", "End now"
    help = "Once every game is over, the next sign-up need not wait."
    during = (Status.PLAYING,)


class Extend(PowerForm):
    slug, title, button = "extend", "Extend the deadline", "Extend"
    help = "During sign-up it moves the start. During play it moves the end."
    during = (Status.SIGNUP, Status.STARTING, Status.PLAYING)
    days = forms.IntegerField(min_value=1, max_value=365, initial=7)


class Pause(PowerForm):
    slug, title, button = "pause", "Pause the league", "Pause"
    help = "Every clock and the calendar stand still. Players can still move."

    def applies(self) -> bool:
        return self.league.paused_at is None


class Resume(PowerForm):
    slug, title, button = "resume", "Resume the league", "Resume"
    help = "The clocks run again, and the dates move back by the length of the pause."

    def applies(self) -> bool:
        return self.league.paused_at is not None


class Change(PowerForm, TermsForm):
    slug, title, button = "change", "Change the settings", "Save"
    help = "A season that has begun keeps its dates, groups and points, and a running game its clock."

    def set_up(self) -> None:
        self.terms = {name: getattr(self.league, name) for name in self.fields if name != "reason"}
        self.terms["points"] = self.league.points or list(POINTS[self.league.seats])
        self.initial = self.terms | {"points": written(self.terms["points"])}

    def clean(self) -> None:
        self.check_terms(self.league.seats)
        data = self.cleaned_data
        data["points"] = data.get("points") or list(POINTS[self.league.seats])
        self.changes = {name: data[name] for name, old in self.terms.items() if data.get(name, old) != old}
        if not self.changes and not self.errors:
            raise forms.ValidationError("Nothing is changed.")

    def use(self, powers: Powers, **values: Any) -> None:
        powers.change(self.changes, "; ".join(self._in_words(*change) for change in self.changes.items()))

    def _in_words(self, name: str, value: Any) -> str:
        if name == "about":
            return "the description"
        if name == "by_invitation":
            value = "by invitation" if value else "anyone"
        return f"“{self.fields[name].label}” to {written(value) if name == 'points' else value}"


class Delete(PowerForm):
    slug, title, button, drastic = "delete", "Delete the league", "Delete for good", True
    help = "Only until its first season starts. Its members, invitations and log go with it."
    reason = Lines(label="Reason, for those who have confirmed", max_length=500)

    def applies(self) -> bool:
        return self.league.is_new

    def outcome(self) -> tuple[str, str]:
        return f"{self.league} is deleted.", ""


class Ruling(PowerForm):
    """A power over one game."""

    def __init__(self, league: League, fixture: Fixture, data: Any = None) -> None:
        assert fixture.table is not None
        self.fixture, self.table = fixture, fixture.table
        self.names = self.table.names[: self.table.size]
        super().__init__(league, data)

    def use(self, powers: Powers, **values: Any) -> None:
        super().use(powers, fixture=self.fixture, **values)


class AddTime(Ruling):
    slug, title, button = "add-time", "Add time", "Add time"
    help = "It may take a clock past its cap."
    hours = forms.IntegerField(min_value=1, max_value=720, initial=24)

    def set_up(self) -> None:
        choices = [("", "Everyone"), *enumerate(self.names)]
        self.fields["seat"] = forms.TypedChoiceField(
            label="For", choices=choices, coerce=int, empty_value=None, required=False
        )

    def applies(self) -> bool:
        return self.table.status == Table.Status.PLAYING


class Restart(Ruling):
    slug, title, button, drastic = "restart", "Restart the game", "Restart", True
    help = "The same players begin again at a new table. Nothing of the old one counts."
    during = (Status.PLAYING,)


class Void(Ruling):
    slug, title, button, drastic = "void", "Void the game", "Void", True
    help = "It gives no points, time-outs or forfeits. If it is running, it ends."

    def applies(self) -> bool:
        return not self.fixture.void


class Override(Ruling):
    slug, title, button, drastic = "override", "Override the result", "Override", True
    help = "These places replace the result and any forfeit. Equal places are shared. A running game ends."

    def set_up(self) -> None:
        places = [("", "Place"), *((place, ordinal(place)) for place in range(1, self.table.size + 1))]
        for seat, name in enumerate(self.names):
            self.fields[f"place_{seat}"] = forms.TypedChoiceField(label=name, choices=places, coerce=int)

    def use(self, powers: Powers, **values: Any) -> None:
        super().use(powers, places=[values[f"place_{seat}"] for seat in range(self.table.size)])


OVER_PLAYERS = (Invite, Admit, Substitute, Swap, Write, Remove)
OVER_THE_LEAGUE = (StartNow, EndNow, Extend, Pause, Resume, NameDeputy, Change, Delete)
NOT_FOR_A_DEPUTY = (NameDeputy, Delete)
RULINGS = (AddTime, Restart, Void, Override)
