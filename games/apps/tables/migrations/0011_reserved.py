import games.apps.tables.fields
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('tables', '0010_read_stored_events'),
    ]

    operations = [
        migrations.AddField(
            model_name='table',
            name='reserved',
            field=models.BooleanField(default=False, help_text='The site seated its players, so it asks them at any pace. Nobody can join.'),
        ),
        migrations.AlterField(
            model_name='table',
            name='event',
            field=games.apps.tables.fields.MessageField(help_text='The league, challenge or voyage that it belongs to.', null=True),
        ),
    ]
