"""One form for each of the organiser's powers over a game."""

from typing import Any

from django import forms
from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext, pgettext_lazy

from games.apps.leagues import revising, standings
from games.apps.leagues.models import Fixture, League, Season
from games.apps.leagues.power_forms import PowerForm, restart_warning
from games.apps.leagues.powers import Powers, open_to_rulings
from games.apps.tables.models import Table

Status = Season.Status


class GameForm(PowerForm):
    def __init__(self, league: League, fixture: Fixture, data: Any = None) -> None:
        assert fixture.table is not None
        self.fixture, self.table = fixture, fixture.table
        self.names = self.table.names[: self.table.size]
        super().__init__(league, data)

    def applies(self) -> bool:
        return super().applies() and self.fixture.group.season == open_to_rulings(self.league)

    def preconditions(self, league: League) -> object:
        game = Fixture.objects.filter(pk=self.fixture.pk)
        return list(game.values_list("table", "table__status", "void", "ruled_places"))

    def use(self, powers: Powers, **values: Any) -> None:
        super().use(powers, fixture=self.fixture, **values)


class AddTime(GameForm):
    slug = "add-time"
    title = gettext_lazy("Add time")
    button = pgettext_lazy("organiser's button", "Add time")
    help = gettext_lazy("It may take a clock past its cap, and cannot be taken back.")
    hours = forms.IntegerField(label=gettext_lazy("Hours"), min_value=1, max_value=720, initial=24)

    def set_up(self) -> None:
        choices = [("", pgettext("more time for", "Everyone")), *enumerate(self.names)]
        self.fields["seat"] = forms.TypedChoiceField(
            label=pgettext("more time for", "For"),
            choices=choices,
            coerce=int,
            empty_value=None,
            required=False,
        )

    def applies(self) -> bool:
        return super().applies() and self.table.status == Table.Status.PLAYING


class RulingForm(GameForm):
    """A power that changes a game's result."""

    destructive = True

    def consequences(self) -> list[str]:
        costs = []
        if self.table.status == Table.Status.PLAYING:
            costs.append(_("The game is still running. It ends for good, and is not rated."))
        elif self.table.rated and self.table.result["places"]:
            costs.append(_("What the game did to its players’ ratings stays."))
        back = revising.reinstated_by_ruling(standings.of_group(self.fixture.group), self.fixture)
        costs += [_("It reinstates %(name)s, who is withdrawn.") % {"name": entry} for entry in back]
        if self.fixture.group.season.status == Status.FINISHED:
            costs.append(_("The season is over, so this can change who won it and who goes up or down."))
        elif back:
            costs.append(restart_warning())
        return costs

    def preconditions(self, league: League) -> object:
        ranked = standings.of_group(self.fixture.group)
        back = revising.reinstated_by_ruling(ranked, self.fixture)
        stakes = self.table.rated, self.fixture.group.season.status, [entry.pk for entry in back]
        return super().preconditions(league), league.season.number, stakes


class Restart(RulingForm):
    slug = "restart"
    title = gettext_lazy("Restart the game")
    button = pgettext_lazy("organiser's button", "Restart")
    help = gettext_lazy(
        "The same players begin again at a new, unrated table. Nothing of the old one counts in the league."
    )
    during = (Status.PLAYING,)

    def consequences(self) -> list[str]:
        out = revising.withdrawn_despite_ruling(standings.of_group(self.fixture.group), self.fixture)
        if self.table.size - len(out) < 2:
            return [_("It cannot be restarted while %(name)s is withdrawn.") % {"name": one} for one in out]
        again = [_("%(name)s stays withdrawn, so a bot plays that seat.") % {"name": one} for one in out]
        return [*super().consequences(), *again]

    def preconditions(self, league: League) -> object:
        out = revising.withdrawn_despite_ruling(standings.of_group(self.fixture.group), self.fixture)
        return super().preconditions(league), [entry.pk for entry in out]


class Void(RulingForm):
    slug = "void"
    title = gettext_lazy("Void the game")
    button = pgettext_lazy("organiser's button", "Void")
    help = gettext_lazy("It gives no points, time-outs or forfeits.")

    def applies(self) -> bool:
        return super().applies() and not self.fixture.void


class Override(RulingForm):
    slug = "override"
    title = gettext_lazy("Override the result")
    button = pgettext_lazy("organiser's button", "Override")
    help = gettext_lazy("These places replace the result and any forfeit. Equal places are shared.")

    def set_up(self) -> None:
        places = [("", _("Place")), *((place, ordinal(place)) for place in range(1, self.table.size + 1))]
        for seat, name in enumerate(self.names):
            self.fields[f"place_{seat}"] = forms.TypedChoiceField(label=name, choices=places, coerce=int)

    def use(self, powers: Powers, **values: Any) -> None:
        super().use(powers, places=[values[f"place_{seat}"] for seat in range(self.table.size)])


RULINGS = (AddTime, Restart, Void, Override)
