"""One form for each of the organiser's powers over players and over the league."""

import re
from hashlib import sha256
from typing import Any, ClassVar

from django import forms
from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext_lazy
from django_stubs_ext import StrOrPromise

from accounts.models import User
from accounts.names import folded
from games.apps.leagues import actions
from games.apps.leagues.forms import TermsForm, edition_field
from games.apps.leagues.models import MAX_ENTRANTS, Group, League, Member, Season
from games.apps.leagues.powers import Powers
from games.apps.leagues.rules.ranking import POINTS
from games.apps.leagues.terms import format_points
from games.apps.tables.exceptions import Stale
from games.apps.tables.forms import MultilineField
from games.infra.forms.editing import MergeEditsMixin

Status = Season.Status
PADDING = " \t\"'“”‘’„‚«»@\N{NO-BREAK SPACE}\N{ZERO WIDTH SPACE}\N{BYTE ORDER MARK}"
CHANGED_MEANWHILE = gettext_lazy(
    "Things have changed since you opened the page. It now shows them as they are: "
    "check it, and send this again if you still mean it."
)


class PlayerField(forms.CharField):
    def __init__(self, label: StrOrPromise, **kwargs: Any) -> None:
        typing = {"list": "players", "autocomplete": "off", "autocapitalize": "none"}
        super().__init__(label=label, max_length=150, widget=forms.TextInput(typing), **kwargs)

    def clean(self, value: Any) -> User | None:
        if not (name := super().clean(value)):
            return None
        if user := User.objects.named(name.strip(PADDING)):
            return user
        raise forms.ValidationError(_("Nobody here is called “%(name)s”.") % {"name": name})


class NamesField(forms.CharField):
    widget = forms.Textarea({"rows": 4, "autocapitalize": "none", "spellcheck": "false"})

    def clean(self, value: Any) -> list[str]:
        r"""
        >>> NamesField().clean('ada, @ben;\r\n"Cleo"\tADA')
        ['ada', 'ben', 'Cleo']
        >>> NamesField().clean("„Jürgen O'Neil“, J. R. Ewing\nJÜRGEN O’NEIL")
        ["Jürgen O'Neil", 'J. R. Ewing']
        """
        names: dict[str, str] = {}
        for line in super().clean(value).splitlines():
            for part in re.split("[,;\t]", line):
                if name := part.strip(PADDING):
                    names.setdefault(folded(name), name)
        if not 0 < len(names) <= MAX_ENTRANTS:
            raise forms.ValidationError(
                _("Paste from 1 to %(limit)s names.") % {"limit": intcomma(MAX_ENTRANTS)}
            )
        return list(names.values())


class PowerForm(forms.Form):
    slug: ClassVar[str]
    title: ClassVar[StrOrPromise]
    help: ClassVar[StrOrPromise]
    button: ClassVar[StrOrPromise]
    destructive: ClassVar[bool] = False
    during: ClassVar[tuple[str, ...]] = tuple(Status)

    reason = MultilineField(label=gettext_lazy("Reason, for the public log"), max_length=500)

    def __init__(self, league: League, data: Any = None) -> None:
        super().__init__(data, auto_id=f"{self.slug}-%s")
        self.league = league
        self.set_up()
        self.fields["reason"] = self.fields.pop("reason")  # It is asked for last.

    def set_up(self) -> None:
        """Add the fields that depend on the league."""

    def applies(self) -> bool:
        return self.league.season.status in self.during

    def consequences(self) -> list[str]:
        """What using the power would do as things stand, besides what `help` says."""
        return []

    def preconditions(self, league: League) -> object:
        """The facts on which the organiser decides. The form is refused if they change before it is sent."""
        return league.season.number, league.season.status

    def fingerprint(self, league: League | None = None) -> str:
        """The page sends this back as `seen`."""
        return sha256(repr(self.preconditions(league or self.league)).encode()).hexdigest()[:16]

    def submit(self, powers: Powers, **values: Any) -> None:
        if "seen" in self.data and self.data["seen"] != self.fingerprint(powers.league):
            raise Stale(str(CHANGED_MEANWHILE))
        self.use(powers, **values)

    def use(self, powers: Powers, **values: Any) -> None:
        """Call the power that this form is named for, with the form's values."""
        getattr(powers, self.slug.replace("-", "_"))(**values)

    def outcome(self, powers: Powers) -> tuple[str, str]:
        """What to tell the organiser afterwards: a success, and perhaps a warning."""
        return str(powers.logged), ""


class Invite(PowerForm):
    slug = "invite"
    title = gettext_lazy("Invite players")
    button = pgettext_lazy("organiser's button", "Invite")
    help = gettext_lazy(
        "Paste account names, separated by lines, commas or semicolons. Send everyone else the link."
    )
    names = NamesField(label=gettext_lazy("Account names"))

    def set_up(self) -> None:
        self.fields["reason"].initial = actions.Invited(0).reason

    def clean_reason(self) -> str:
        """The suggested reason is not stored, so that each reader of the log gets it in their language."""
        reason: str = self.cleaned_data["reason"]
        return "" if reason == self.fields["reason"].initial else reason

    def preconditions(self, league: League) -> object:
        return None

    def use(self, powers: Powers, **values: Any) -> None:
        self.invited, self.unknown = powers.invite(**values)

    def outcome(self, powers: Powers) -> tuple[str, str]:
        unknown = Truncator(", ".join(self.unknown)).chars(1000)
        warning = unknown and _("These could not be invited by name, so send them the link: %(names)s") % {
            "names": unknown
        }
        return _("Newly invited: %(count)s.") % {"count": self.invited}, warning


class Admit(PowerForm):
    slug = "admit"
    title = gettext_lazy("Admit a player")
    button = pgettext_lazy("organiser's button", "Admit")
    help = gettext_lazy("Someone who has asked to join, or who was removed.")
    user = PlayerField(pgettext_lazy("one player", "Player"))

    def consequences(self) -> list[str]:
        if not self.league.season.entrants.filter(removed=True).exists():
            return []
        return [_("Someone who was removed from this season is reinstated in it."), restart_warning()]


def restart_warning() -> str:
    return _(
        "A game that their withdrawal forfeited begins again, unrated, if it has two seats "
        "or nobody else has moved in it."
    )


class Remove(PowerForm):
    slug = "remove"
    title = gettext_lazy("Remove a player")
    button = pgettext_lazy("organiser's button", "Remove")
    destructive = True
    help = gettext_lazy(
        "They stay out until they are admitted or invited again. A deputy loses that office too."
    )
    user = PlayerField(pgettext_lazy("one player", "Player"))

    def consequences(self) -> list[str]:
        season = self.league.season
        if season.status == Status.SIGNUP:
            return [_("They lose their place in season %(number)d.") % {"number": season.number}]
        costs = [
            _("Their finished results stand, but they are listed last and start again in the bottom tier."),
            _("Their running games are forfeited, and are no longer rated for anyone."),
        ]
        if season.takes_substitutes:
            costs.append(
                _("If they have made no move, a substitute may take over, and those games begin again.")
            )
        return costs


class Substitute(PowerForm):
    slug = "substitute"
    title = gettext_lazy("Bring in a substitute")
    button = pgettext_lazy("organiser's button", "Substitute")
    destructive = True
    help = gettext_lazy(
        "For a player who has made no move. They are out for the season, and their games begin again "
        "for everyone in them. At a time-out this happens by itself."
    )
    during = (Status.PLAYING,)
    user = PlayerField(gettext_lazy("Player who leaves"))
    other = PlayerField(gettext_lazy("Player from the waiting list"))

    def applies(self) -> bool:
        return super().applies() and self.league.season.takes_substitutes


class Swap(PowerForm):
    slug = "swap"
    title = gettext_lazy("Swap two players")
    button = pgettext_lazy("organiser's button", "Swap")
    help = gettext_lazy("They exchange groups and seats, wherever the final draw puts them.")
    during = (Status.SIGNUP,)
    user = PlayerField(pgettext_lazy("one player", "Player"))
    other = PlayerField(gettext_lazy("Other player"))

    def preconditions(self, league: League) -> object:
        return super().preconditions(league), league.season.swaps


class Write(PowerForm):
    slug = "write"
    title = gettext_lazy("Write to a group")
    button = pgettext_lazy("organiser's button", "Send")
    help = gettext_lazy("Its players get a notice, and anyone can read the message in the log.")
    during = (Status.PLAYING,)
    reason = MultilineField(
        label=gettext_lazy("Message"), max_length=1000, widget=forms.Textarea({"rows": 3})
    )

    def set_up(self) -> None:
        groups = Group.objects.filter(season=self.league.season)
        self.fields["group"] = forms.ModelChoiceField(
            groups, label=_("Group"), to_field_name="name", empty_label=None
        )


class NameDeputy(PowerForm):
    slug = "name-deputy"
    title = gettext_lazy("Name a deputy")
    button = pgettext_lazy("organiser's button", "Save")
    help = gettext_lazy(
        "A deputy can rule on your games, and takes over if you delete your account. They have all your "
        "powers, except to name a deputy, to remove you and to delete the league."
    )
    user = PlayerField(
        gettext_lazy("Deputy"), required=False, help_text=gettext_lazy("Leave it empty to have none.")
    )

    def consequences(self) -> list[str]:
        deputy = self.league.deputy
        return [_("%(name)s stops being your deputy.") % {"name": deputy}] if deputy else []

    def preconditions(self, league: League) -> object:
        return league.deputy_id


class StartNow(PowerForm):
    slug = "start-now"
    title = gettext_lazy("Start the season now")
    button = pgettext_lazy("organiser's button", "Start now")
    help = gettext_lazy(
        "Sign-up closes and the games begin, with their clocks running. This cannot be undone."
    )
    during = (Status.SIGNUP,)

    def applies(self) -> bool:
        return super().applies() and self.league.paused_at is None

    def consequences(self) -> list[str]:
        members = self.league.members.filter(status__in=[Member.Status.JOINED, Member.Status.INVITED])
        if not (count := members.exclude(user__entries__season=self.league.season).count()):
            return []
        sentence = ngettext(
            "%(count)d player who has joined or was invited has not confirmed, and is left out.",
            "%(count)d players who have joined or were invited have not confirmed, and are left out.",
            count,
        )
        costs = [sentence % {"count": count}]
        return costs if self.league.is_new else [*costs, _("A season off costs a tier.")]

    def preconditions(self, league: League) -> object:
        return super().preconditions(league), league.season.starts_at


class EndNow(PowerForm):
    slug = "end-now"
    title = gettext_lazy("End the season now")
    button = pgettext_lazy("organiser's button", "End now")
    help = gettext_lazy(
        "Once every game is over, the next sign-up need not wait. After this, no game can be restarted."
    )
    during = (Status.PLAYING,)


def unrated_stops(season: Season) -> list[str]:
    if season.status == Status.SIGNUP or not season.rates_stopped_games:
        return []
    return [_("As this moves the season’s end, games that are unfinished by then will not be rated.")]


class Extend(PowerForm):
    slug = "extend"
    title = gettext_lazy("Extend the deadline")
    button = pgettext_lazy("organiser's button", "Extend")
    help = gettext_lazy(
        "During sign-up it moves the start, and during play the end. It cannot be taken back."
    )
    during = (Status.SIGNUP, Status.STARTING, Status.PLAYING)
    days = forms.IntegerField(label=gettext_lazy("Days"), min_value=1, max_value=365, initial=7)

    def consequences(self) -> list[str]:
        return unrated_stops(self.league.season)

    def preconditions(self, league: League) -> object:
        return super().preconditions(league), league.season.ends_at


class Pause(PowerForm):
    slug = "pause"
    title = gettext_lazy("Pause the league")
    button = pgettext_lazy("organiser's button", "Pause")
    help = gettext_lazy("Every clock and the calendar stand still. Players are told, and can still move.")

    def applies(self) -> bool:
        return self.league.paused_at is None

    def consequences(self) -> list[str]:
        return unrated_stops(self.league.season)


class Resume(PowerForm):
    slug = "resume"
    title = gettext_lazy("Resume the league")
    button = pgettext_lazy("organiser's button", "Resume")
    help = gettext_lazy(
        "Players are told, and the clocks run again; one that is nearly out is topped up to a day. "
        "Each date comes later by the length of the pause."
    )

    def applies(self) -> bool:
        return self.league.paused_at is not None

    def preconditions(self, league: League) -> object:
        return league.paused_at


class Change(MergeEditsMixin, PowerForm, TermsForm):
    slug = "change"
    title = gettext_lazy("Change the settings")
    button = pgettext_lazy("organiser's button", "Save")
    help = gettext_lazy(
        "An open sign-up keeps its date. A season that has begun keeps its dates, groups, points and limit "
        "of forfeits, and a running game its clock and its “Try it out”."
    )

    def set_up(self) -> None:
        self.terms = {name: getattr(self.league, name) for name in self.fields if name != "reason"}
        self.terms["points"] = self.league.points or list(POINTS[self.league.seats])
        options = self.league.rules.options if self.league.is_installed else ()
        self.editions = {f"option_{option.name}": option for option in options if option.editions}
        for name, option in self.editions.items():
            self.fields[name] = edition_field(option)
            self.terms[name] = self.league.kept_editions.get(option.name, "")
        self.initial = self.terms | {"points": format_points(self.terms["points"])}

    def clean(self) -> None:
        self.check_terms(self.league.seats)
        data = self.cleaned_data
        data["points"] = data.get("points") or list(POINTS[self.league.seats])
        self.changes = {name: data[name] for name, old in self.terms.items() if data.get(name, old) != old}
        if not self.changes and not self.errors:
            raise forms.ValidationError(_("Nothing is changed."))

    def preconditions(self, league: League) -> object:
        return None  # Each setting is merged by itself.

    def use(self, powers: Powers, **values: Any) -> None:
        for name in self.changes.keys() & self.editions.keys():
            powers.keep_edition(self.editions[name].name, self.changes[name])
        if settings := {name: value for name, value in self.changes.items() if name not in self.editions}:
            powers.change(settings)


class Delete(PowerForm):
    slug = "delete"
    title = gettext_lazy("Delete the league")
    button = pgettext_lazy("organiser's button", "Delete for good")
    destructive = True
    help = gettext_lazy("Only until its first season starts. Its members, invitations and log go with it.")
    reason = MultilineField(label=gettext_lazy("Reason, for those who have confirmed"), max_length=500)

    def applies(self) -> bool:
        return self.league.is_new

    def outcome(self, powers: Powers) -> tuple[str, str]:
        return _("%(league)s is deleted.") % {"league": self.league}, ""


OVER_PLAYERS = (Invite, Admit, Substitute, Swap, Write, Remove)
OVER_THE_LEAGUE = (StartNow, EndNow, Extend, Pause, Resume, NameDeputy, Change, Delete)
NOT_FOR_A_DEPUTY = (NameDeputy, Delete)
