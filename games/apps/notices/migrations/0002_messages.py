from django.db import migrations, models
from django.db.models.functions import Cast, JSONObject


def keep_verbatim(apps, schema_editor):
    notices = apps.get_model("notices", "Notice").objects.using(schema_editor.connection.alias)
    notices.update(message=JSONObject(key=Cast(models.Value("verbatim"), models.TextField()), text="text"))


class Migration(migrations.Migration):
    dependencies = [("notices", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="notice",
            name="message",
            field=models.JSONField(default=dict, help_text="A key with its facts: see `games/infra/messages.py`."),
            preserve_default=False,
        ),
        migrations.RunPython(keep_verbatim),
        migrations.RemoveField(model_name="notice", name="text"),
    ]
