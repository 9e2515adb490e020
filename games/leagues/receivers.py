from typing import Any

from django.db.models import F, Q
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import about_to_leave, leaving
from games.leagues.models import Entry, League, Season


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
    League.objects.filter(organiser=user).update(organiser=F("deputy"), deputy=None)
