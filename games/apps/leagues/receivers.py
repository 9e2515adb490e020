from typing import Any

from django.db.models import Q
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import about_to_leave, leaving
from games.apps.leagues import acts, messages, news, seasons
from games.apps.leagues.models import Entry, League, Season


@receiver(about_to_leave)
def lock_their_leagues(user: User, **kwargs: Any) -> None:
    runs = Q(organiser=user) | Q(deputy=user)
    plays = Q(pk__in=user.memberships.values("league")) | Q(pk__in=user.entries.values("season__league"))
    list(League.objects.filter(runs | plays).order_by("pk").select_for_update())


@receiver(leaving)
def leave_every_league(user: User, **kwargs: Any) -> None:
    """Their results stay, without a name. The tables forfeit their games, and a deputy takes over."""
    unfinished = user.entries.exclude(season__status=Season.Status.FINISHED)
    Entry.objects.filter(pk__in=unfinished.values("pk")).update(withdrawn=True)
    user.entries.update(kit="", kit_name="")
    for league in League.objects.filter(organiser=user):
        league.organiser, league.deputy = league.deputy, None
        league.save(update_fields=["organiser", "deputy"])
        news.office_changed(league, league.organiser, messages.TookOver(league.name))
        if league.organiser is None and league.paused_at and league.season.status != Season.Status.SIGNUP:
            seasons.resume(league)  # Or its games would stay without clocks, and its season without an end.
            league.season.record(acts.ResumedByItself())
