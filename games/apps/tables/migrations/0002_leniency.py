from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('tables', '0001_initial'),
    ]

    operations = [
        migrations.AddField(
            model_name='table',
            name='holiday_days',
            field=models.PositiveSmallIntegerField(default=30, help_text='That stop it, a year.'),
        ),
        migrations.AddField(
            model_name='table',
            name='last_warning_hours',
            field=models.PositiveSmallIntegerField(default=6),
        ),
        migrations.AddField(
            model_name='table',
            name='restart_hours',
            field=models.PositiveSmallIntegerField(default=24, help_text='The clock after a first time-out.'),
        ),
        migrations.AddField(
            model_name='table',
            name='warning_hours',
            field=models.PositiveSmallIntegerField(default=24, help_text='Before time runs out. 0 is none.'),
        ),
    ]
