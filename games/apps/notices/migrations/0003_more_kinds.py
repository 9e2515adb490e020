from django.db import migrations, models


def treat_table_news_like_results(apps, schema_editor):
    """Whoever has unsubscribed must not get mail again because there is a new kind."""
    for preferences in apps.get_model("notices", "Preferences").objects.using(schema_editor.connection.alias):
        if "result" in preferences.mail:
            preferences.mail["table"] = preferences.mail["result"]
        if "result" in preferences.no_push:
            preferences.no_push.append("table")
        preferences.save()


class Migration(migrations.Migration):

    dependencies = [
        ('notices', '0002_messages'),
    ]

    operations = [
        migrations.AlterField(
            model_name='notice',
            name='kind',
            field=models.CharField(choices=[('turn', 'Your turn'), ('time-low', 'Time running low'), ('ready', 'A live game is ready'), ('invitation', 'Invitation'), ('result', 'Result'), ('table', 'Table news'), ('league', 'League news')], max_length=12),
        ),
        migrations.RunPython(treat_table_news_like_results, migrations.RunPython.noop),
    ]
