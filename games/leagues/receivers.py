from typing import Any

from django.db.models import F
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import leaving
from games.leagues.models import Entry, League, Season


@receiver(leaving)
def leave_every_league(user: User, **kwargs: Any) -> None:
    """Their results stay, without a name. The tables forfeit their games, and a deputy takes over."""
    unfinished = user.entries.exclude(season__status=Season.Status.FINISHED)
    Entry.objects.filter(pk__in=unfinished.values("pk")).update(withdrawn=True)
    user.entries.update(kit="", kit_name="")
    League.objects.filter(organiser=user).update(organiser=F("deputy"), deputy=None)
