from django.db import migrations, models
from django.utils import timezone


def schedule_rebuild(apps, schema_editor):
    """The running site gives each counted game its offset, and adds the tallies up again."""
    database = schema_editor.connection.alias
    if apps.get_model("history", "Outcome").objects.using(database).exists():
        apps.get_model("due", "Task").objects.using(database).get_or_create(
            job="history.rebuild", key="", defaults={"lane": "long", "due_at": timezone.now()}
        )


class Migration(migrations.Migration):

    dependencies = [
        ("due", "0003_worker_heartbeat"),
        ("history", "0004_void_games"),
    ]

    operations = [
        migrations.AddField(
            model_name="outcome",
            name="score_offset",
            field=models.IntegerField(default=0, help_text="What pages and tallies add to the score."),
        ),
        migrations.RunPython(schedule_rebuild, migrations.RunPython.noop),
    ]
