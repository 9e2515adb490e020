import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models
from django.utils import timezone


def schedule_rebuild(apps, schema_editor):
    """The running site finds the bests among the games that are already counted."""
    database = schema_editor.connection.alias
    if apps.get_model("history", "Outcome").objects.using(database).exists():
        apps.get_model("due", "Task").objects.using(database).get_or_create(
            job="history.rebuild", key="", defaults={"lane": "long", "due_at": timezone.now()}
        )


class Migration(migrations.Migration):

    dependencies = [
        ('history', '0005_score_offset'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name='outcome',
            name='level_beaten',
            field=models.PositiveSmallIntegerField(default=0, help_text='The difficulty, from 1, if won.'),
        ),
        migrations.AddField(
            model_name='outcome',
            name='variant',
            field=models.CharField(blank=True, help_text="The value of the voyage's option.", max_length=40),
        ),
        migrations.CreateModel(
            name='Best',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('game', models.CharField(max_length=40)),
                ('variant', models.CharField(max_length=40)),
                ('score', models.IntegerField()),
                ('level_beaten', models.PositiveSmallIntegerField(default=0)),
                ('user', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='bests', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('user', 'game', 'variant'), name='one_best')],
            },
        ),
        migrations.RunPython(schedule_rebuild, migrations.RunPython.noop),
    ]
