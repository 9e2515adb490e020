from typing import Any

from django import template

from accounts.models import User
from games.apps.tables.messages import GameName
from games.apps.tables.models import WITH_SEATS, Table

register = template.Library()


@register.inclusion_tag("tables/_leaving.html")
def cost_of_leaving(user: User) -> dict[str, Any]:
    """The games that this player would forfeit by leaving the site."""
    unfinished = Table.objects.filter(pk__in=user.seats.filter(active=True).values("table"))
    running = unfinished.filter(status=Table.Status.PLAYING).order_by("-rated", "started_at")
    tables = running.defer("snapshot").prefetch_related(WITH_SEATS)
    games = [{"table": table, "name": GameName.for_player(table, user)} for table in tables]
    return {"games": games, "waiting": unfinished.filter(status=Table.Status.OPEN).count()}
