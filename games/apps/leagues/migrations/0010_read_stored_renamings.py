"""Turn the log's last sentences into keys: a change of name, and the reason that an invitation suggested."""

from importlib import import_module

from django.db import migrations, models

RENAMED = "changed “Name” to "

setting = import_module("games.apps.leagues.migrations.0004_read_stored_acts").setting


def settings_of(deed, league_name):
    """The new name came first, then any other changes, each after a semicolon. None for another sentence."""
    if not deed.startswith(RENAMED):
        return None
    parts = deed.removeprefix(RENAMED).replace("{{", "{").replace("}}", "}").split("; ")
    others = []
    # A name can itself end like a change, so stop at the one that the league is known to have.
    while len(parts) > 1 and "; ".join(parts) != league_name and (last := setting(parts[-1])):
        others.insert(0, last)
        parts.pop()
    return [["name", "; ".join(parts)], *others]


def read_acts(apps, schema_editor):
    acts = apps.get_model("leagues", "LoggedAction").objects.using(schema_editor.connection.alias)
    unread = acts.filter(message__key="league-act-verbatim")
    for pk, message, name in list(unread.values_list("pk", "message", "league__name")):
        if settings := settings_of(message["text"], name):
            acts.filter(pk=pk).update(message={"key": "league-act-changed", "settings": settings})
    acts.filter(message__key="league-act-invited", reason="New players").update(reason="")


class Migration(migrations.Migration):
    dependencies = [("leagues", "0009_clearer_help_texts")]

    operations = [
        migrations.AlterField(
            model_name="loggedaction",
            name="reason",
            field=models.TextField(help_text="As the organiser typed it. If empty, the action gives it."),
        ),
        migrations.RunPython(read_acts, migrations.RunPython.noop),
    ]
