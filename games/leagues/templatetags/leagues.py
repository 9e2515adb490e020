from fractions import Fraction
from typing import Any

from django import template

from accounts.models import User
from games.leagues import standings

register = template.Library()

PARTS = {
    Fraction(1, 2): "½",
    Fraction(1, 3): "⅓",
    Fraction(2, 3): "⅔",
    Fraction(1, 4): "¼",
    Fraction(3, 4): "¾",
}


@register.filter
def points(value: Fraction) -> str:
    """
    >>> points(Fraction(12)), points(Fraction(9, 2)), points(Fraction(1, 3)), points(Fraction(47, 6))
    ('12', '4½', '⅓', '7.83')
    """
    whole, part = divmod(value, 1)
    if part in PARTS:
        return f"{whole or ''}{PARTS[part]}"
    return f"{float(value):.2f}" if part else str(whole)


@register.inclusion_tag("leagues/_career_table.html")
def career(player: User) -> dict[str, Any]:
    seasons = standings.career(player)
    won = [group for group, line in seasons if line.row.place == 1 and not line.row.withdrawn]
    titles = [group for group in won if group.tier == 1 and group.season.status == "finished"]
    return {"seasons": seasons, "titles": titles}
