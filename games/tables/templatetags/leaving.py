from typing import Any

from django import template

from accounts.models import User
from games.tables import stakes
from games.tables.models import WITH_SEATS, Table
from games.tables.news import GameName

register = template.Library()


@register.inclusion_tag("tables/_leaving.html")
def cost_of_leaving(user: User) -> dict[str, Any]:
    """The games that this player would forfeit by leaving the site, each with what that costs."""
    unfinished = Table.objects.filter(pk__in=user.seats.filter(active=True).values("table"))
    running = unfinished.filter(status=Table.Status.PLAYING).order_by("-rated", "started_at")
    games = []
    for table in running.defer("snapshot").prefetch_related(WITH_SEATS):
        seat = next(seat for seat in table.seats_of(user) if seat.active)
        games.append({"table": table, "name": GameName.of(table, user), "costs": stakes.of_forfeit(seat)})
    return {"games": games, "waiting": unfinished.filter(status=Table.Status.OPEN).count()}
