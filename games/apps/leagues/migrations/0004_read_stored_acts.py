"""Turn the log's sentences into keys with facts."""

import re

from django.db import migrations

GAME = r"game (?P<game>\d+) of group (?P<group>\w+)"
PATTERNS = {
    "invited": r"invited (?P<count>[\d,]+) players?",
    "admitted": r"admitted \{player\}",
    "removed": r"removed \{player\}",
    "substituted": r"replaced \{player\} with \{other\}",
    "swapped": r"swapped \{player\} and \{other\} in the draw",
    "wrote": r"wrote to group (?P<group>\w+)",
    "named-deputy": r"named \{player\} deputy",
    "dropped-deputy": r"went on without a deputy",
    "started-early": r"started season (?P<season>\d+) early",
    "ended-early": r"ended season (?P<season>\d+) early",
    "extended-signup": r"extended sign-up for season (?P<season>\d+) by (?P<days>\d+) days?",
    "extended-play": r"extended season (?P<season>\d+) by (?P<days>\d+) days?",
    "paused": r"paused the league",
    "resumed": r"resumed the league",
    "gave-time": rf"gave \{{player\}} (?P<hours>\d+) more hours? in {GAME}",
    "gave-all-time": rf"gave everyone (?P<hours>\d+) more hours? in {GAME}",
    "restarted": rf"restarted {GAME}",
    "voided": rf"voided {GAME}",
    "overrode": rf"overrode the result of {GAME} \(places by seat: (?P<places>[\d, ]+)\)",
}
NUMBERS = {
    "Days of sign-up": "signup_days",
    "Days of play": "play_days",
    "Days for substitutes": "substitute_days",
    "Largest group": "group_size",
    "Forfeits that withdraw": "forfeit_limit",
    "Clock, in hours": "bank_hours",
    "Hours added each turn": "turn_hours",
    "Most hours on the clock": "cap_hours",
    "First warning, hours left": "warning_hours",
    "Last warning, hours left": "last_warning_hours",
    "Hours after a time-out": "restart_hours",
    "Days of holiday a year": "holiday_days",
}


def fact(name, text):
    if name == "places":
        return [int(place) for place in text.split(",")]
    return text if name == "group" else int(text.replace(",", ""))


def setting(text):
    """None for a new name, which could itself look like a list of changes."""
    if text == "the description":
        return ["about", None]
    label, _, value = text.removeprefix("“").partition("” to ")
    if label == "Who can join":
        return ["by_invitation", value == "by invitation"]
    if label == "Points by place" and re.fullmatch(r"[0-9]+(/[0-9]+)*", value):
        return ["points", [int(points) for points in value.split("/")]]
    if label in NUMBERS and re.fullmatch("[0-9]+", value):
        return [NUMBERS[label], int(value)]
    return None


def message_of(deed, automatic):
    if automatic:  # Its stored reason also covered players who had only resigned a game.
        return {"key": "league-act-filled-in", "absence": "unknown"}
    for key, pattern in PATTERNS.items():
        if match := re.fullmatch(pattern, deed):
            facts = {name: fact(name, text) for name, text in match.groupdict().items()}
            return {"key": f"league-act-{key}", **facts}
    if deed.startswith("changed "):
        settings = [setting(text) for text in deed.removeprefix("changed ").split("; ")]
        if all(settings):
            return {"key": "league-act-changed", "settings": settings}
    return {"key": "league-act-verbatim", "text": deed}


def read_acts(apps, schema_editor):
    acts = apps.get_model("leagues", "Act").objects.using(schema_editor.connection.alias)
    for deed, automatic in list(acts.order_by().values_list("deed", "automatic").distinct()):
        acts.filter(deed=deed, automatic=automatic).update(message=message_of(deed, automatic))
    acts.filter(automatic=True).update(reason="")


class Migration(migrations.Migration):
    dependencies = [("leagues", "0003_reinstatement_and_messages")]

    operations = [migrations.RunPython(read_acts, migrations.RunPython.noop)]
