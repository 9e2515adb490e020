"""The settings of a league that its organiser can change."""

from collections.abc import Sequence

from django.utils.translation import gettext_lazy

from games.apps.tables.clocks import HOLIDAY_DAYS

# Each number's label, its least value and its greatest.
NUMBERS = {
    "signup_days": (gettext_lazy("Days of sign-up"), 1, 90),
    "play_days": (gettext_lazy("Days of play"), 1, 365),
    "substitute_days": (gettext_lazy("Days for substitutes"), 0, 90),
    "group_size": (gettext_lazy("Largest group"), 4, 12),
    "forfeit_limit": (gettext_lazy("Forfeits that withdraw"), 1, 12),
    "bank_hours": (gettext_lazy("Clock, in hours"), 1, 720),
    "turn_hours": (gettext_lazy("Hours added each turn"), 0, 720),
    "cap_hours": (gettext_lazy("Most hours on the clock"), 1, 720),
    "warning_hours": (gettext_lazy("First warning, hours left"), 0, 720),
    "last_warning_hours": (gettext_lazy("Last warning, hours left"), 0, 720),
    "restart_hours": (gettext_lazy("Hours after a time-out"), 1, 720),
    "holiday_days": (gettext_lazy("Days of holiday a year"), 0, HOLIDAY_DAYS),
}
LABELS = {"name": gettext_lazy("Name"), "points": gettext_lazy("Points by place")} | {
    name: row[0] for name, row in NUMBERS.items()
}


def format_points(points: Sequence[int]) -> str:
    return "/".join(map(str, points))
