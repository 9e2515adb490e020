from fractions import Fraction
from typing import Any

from django import template

from accounts.models import User
from games.apps.leagues import standings

register = template.Library()


@register.filter
def points(value: Fraction) -> str:
    """
    >>> points(Fraction(10)), points(Fraction(9, 2)), points(Fraction(47, 6))
    ('10', '4.5', '7.83')
    """
    return f"{round(float(value), 2):g}"


@register.inclusion_tag("leagues/_career_table.html")
def career(player: User) -> dict[str, Any]:
    seasons = standings.career(player)
    won = [
        group for group, line in seasons if line.row.place == 1 and line.row.played and not line.row.withdrawn
    ]
    titles = [group for group in won if group.tier == 1 and group.season.status == "finished"]
    return {"seasons": seasons, "titles": titles}
