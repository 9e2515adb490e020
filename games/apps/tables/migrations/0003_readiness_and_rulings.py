from django.db import migrations, models


def mark_opened(apps, schema_editor):
    """Past results stay rated. In a running game, only who has had no turn yet may not have seen it."""
    seats = apps.get_model("tables", "Seat").objects.using(schema_editor.connection.alias)
    seats.exclude(active=True, paid_turn=None).update(opened=True)


class Migration(migrations.Migration):

    dependencies = [
        ('tables', '0002_leniency'),
    ]

    operations = [
        migrations.AddField(
            model_name='seat',
            name='opened',
            field=models.BooleanField(default=False, help_text='Its player saw the started game while active.'),
        ),
        migrations.AddField(
            model_name='seat',
            name='ready',
            field=models.BooleanField(default=False, help_text='Its player has said so, since the table filled.'),
        ),
        migrations.AddField(
            model_name='seat',
            name='via_api',
            field=models.BooleanField(default=False, help_text='Taken by a program, which is always ready.'),
        ),
        migrations.AddField(
            model_name='table',
            name='ready_by',
            field=models.DateTimeField(help_text='Set while a full live table asks who is ready.', null=True),
        ),
        migrations.AddField(
            model_name='table',
            name='ruled_places',
            field=models.JSONField(default=list, help_text='By seat, if the ruling gave any.'),
        ),
        migrations.AddField(
            model_name='table',
            name='ruling',
            field=models.CharField(blank=True, choices=[('void', 'Ruled void'), ('restarted', 'Restarted by ruling'), ('placed', 'Placed by ruling')], help_text="By its event's organiser.", max_length=9),
        ),
        migrations.RunPython(mark_opened, migrations.RunPython.noop),
    ]
