from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('sessions', '0001_initial'),
        ('notices', '0003_more_kinds'),
    ]

    operations = [
        migrations.RemoveField(
            model_name='letter',
            name='sender',
        ),
        migrations.AddField(
            model_name='device',
            name='rejected',
            field=models.BooleanField(default=False, help_text='Its service turned down our last signature.'),
        ),
        migrations.AddField(
            model_name='device',
            name='retry_at',
            field=models.DateTimeField(help_text='Its service asked for no pushes until then.', null=True),
        ),
        migrations.AddField(
            model_name='device',
            name='session_key',
            field=models.CharField(blank=True, db_index=True, max_length=40),
        ),
        migrations.AddField(
            model_name='device',
            name='site_key',
            field=models.CharField(blank=True, help_text='The key that it was made for, if known.', max_length=100),
        ),
        migrations.AddField(
            model_name='letter',
            name='fingerprint',
            field=models.CharField(blank=True, help_text='A hash of what it says of them.', max_length=64),
        ),
        migrations.AddField(
            model_name='letter',
            name='priority',
            field=models.PositiveSmallIntegerField(choices=[(0, 'Account'), (1, 'Deadline'), (2, 'News')], default=0),
        ),
        migrations.AddField(
            model_name='preferences',
            name='push_off_at',
            field=models.DateTimeField(help_text='When push was last turned off everywhere.', null=True),
        ),
        migrations.AddIndex(
            model_name='letter',
            index=models.Index(fields=['priority', 'due_at'], name='letters_in_order'),
        ),
    ]
