"""The settings of a league that its organiser can change."""

from collections.abc import Sequence

from games.apps.tables.clocks import HOLIDAY_DAYS

# Each number's label, its least value and its greatest.
NUMBERS = {
    "signup_days": ("Days of sign-up", 1, 90),
    "play_days": ("Days of play", 1, 365),
    "substitute_days": ("Days for substitutes", 0, 90),
    "group_size": ("Largest group", 4, 12),
    "forfeit_limit": ("Forfeits that withdraw", 1, 12),
    "bank_hours": ("Clock, in hours", 1, 720),
    "turn_hours": ("Hours added each turn", 0, 720),
    "cap_hours": ("Most hours on the clock", 1, 720),
    "warning_hours": ("First warning, hours left", 0, 720),
    "last_warning_hours": ("Last warning, hours left", 0, 720),
    "restart_hours": ("Hours after a time-out", 1, 720),
    "holiday_days": ("Days of holiday a year", 0, HOLIDAY_DAYS),
}
LABELS = {"name": "Name", "points": "Points by place"} | {name: row[0] for name, row in NUMBERS.items()}


def format_points(points: Sequence[int]) -> str:
    return "/".join(map(str, points))
