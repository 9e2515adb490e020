from django.db import migrations, models
from django.utils import timezone


def schedule_rebuild(apps, schema_editor):
    """Ties are now rated differently. The running site works every rating out again."""
    database = schema_editor.connection.alias
    if apps.get_model("history", "Outcome").objects.using(database).exists():
        apps.get_model("due", "Task").objects.using(database).get_or_create(
            job="history.rebuild", key="", defaults={"lane": "long", "due_at": timezone.now()}
        )


class Migration(migrations.Migration):

    dependencies = [
        ("due", "0002_owners_and_states"),
        ("history", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="ledger",
            name="edits",
            field=models.PositiveIntegerField(default=0, help_text="How often counted rows were changed directly."),
        ),
        migrations.RunPython(schedule_rebuild, migrations.RunPython.noop),
    ]
