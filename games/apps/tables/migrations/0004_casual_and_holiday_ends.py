from django.db import migrations, models
from django.utils import timezone


def leave_past_holidays_unannounced(apps, schema_editor):
    holidays = apps.get_model("tables", "Holiday").objects.using(schema_editor.connection.alias)
    holidays.filter(ends__lte=timezone.now()).update(end_known=True)


class Migration(migrations.Migration):

    dependencies = [
        ('tables', '0003_readiness_and_rulings'),
    ]

    operations = [
        migrations.AddField(
            model_name='holiday',
            name='end_known',
            field=models.BooleanField(default=False, help_text='Its player ended it, or was told of its end.'),
        ),
        migrations.AddField(
            model_name='table',
            name='casual',
            field=models.BooleanField(default=False, help_text='Someone sat down while its page said unrated.'),
        ),
        migrations.RunPython(leave_past_holidays_unannounced, migrations.RunPython.noop),
    ]
