from django.conf import settings
from django.db import migrations, models


def _key(to, on_delete=models.CASCADE, **options):
    return models.ForeignKey(to, on_delete, related_name="actions", **options)


class Migration(migrations.Migration):
    """Rename the model, and leave its table as it is."""

    dependencies = [("leagues", "0006_drop_act_sentences")]

    operations = [
        migrations.AlterModelTable("Act", "leagues_act"),
        migrations.RenameModel("Act", "LoggedAction"),
        migrations.AlterField("LoggedAction", "league", _key("leagues.league")),
        migrations.AlterField("LoggedAction", "season", _key("leagues.season")),
        migrations.AlterField("LoggedAction", "group", _key("leagues.group", null=True)),
        migrations.AlterField("LoggedAction", "by", _key(settings.AUTH_USER_MODEL, models.SET_NULL, null=True)),
        migrations.AlterField(
            "LoggedAction", "message", models.JSONField(help_text="A key with its facts: see `actions.py`.")
        ),
    ]
