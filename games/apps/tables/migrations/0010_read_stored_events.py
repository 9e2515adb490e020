"""Turn each table's event, which was stored as English, into a key with its facts."""

import json
import re
from datetime import date

from django.db import migrations
from django.db.models import TextField, Value
from django.db.models.functions import Cast


def facts_of(words, url):
    if day := re.fullmatch(r"/daily/(\d{4}-\d\d-\d\d)/", url):
        return {"key": "event-daily-challenge", "day": day[1]}
    if found := re.fullmatch(r"(.*), season (\d+), group (\w+)", words, re.DOTALL):
        return {"key": "event-league-group", "league": found[1], "season": int(found[2]), "group": found[3]}
    return {"key": "verbatim", "text": words}


def words_of(facts):
    if facts["key"] == "event-daily-challenge":
        day = date.fromisoformat(facts["day"])
        return f"Daily challenge, {day.day} {day:%B %Y}"
    return facts.get("text") or "{league}, season {season}, group {group}".format(**facts)


def all_tables(apps, schema_editor):
    tables = apps.get_model("tables.Table").objects.using(schema_editor.connection.alias)
    return tables.annotate(words=Cast("event", TextField()))  # The field itself would read them as JSON.


def read(apps, schema_editor):
    tables = all_tables(apps, schema_editor)
    tables.filter(words="").update(event=None)
    for pk, words, url in list(tables.filter(event__isnull=False).values_list("pk", "words", "event_url")):
        tables.filter(pk=pk).update(event=Value(json.dumps(facts_of(words, url)), TextField()))


def write(apps, schema_editor):
    tables = all_tables(apps, schema_editor)
    for pk, stored in list(tables.values_list("pk", "words")):
        tables.filter(pk=pk).update(event=Value(words_of(json.loads(stored)) if stored else "", TextField()))


class Migration(migrations.Migration):
    dependencies = [("tables", "0009_event_message")]

    operations = [migrations.RunPython(read, write)]
