import django.db.models.deletion
import games.apps.tables.models
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('tables', '0011_reserved'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Voyage',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('code', models.CharField(default=games.apps.tables.models.new_code, max_length=12, unique=True)),
                ('game', models.CharField(max_length=40)),
                ('option', models.CharField(help_text='The name of the option that changes.', max_length=40)),
                ('route', models.JSONField(help_text="That option's values, in order, as they were at the start.")),
                ('reached', models.PositiveSmallIntegerField(default=1, help_text='How many tables it has opened.')),
                ('ended_at', models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name='Member',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('bot', models.CharField(blank=True, max_length=10)),
                ('has_left', models.BooleanField(default=False)),
                ('seats', models.ManyToManyField(related_name='voyage_members', to='tables.seat')),
                ('user', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='voyage_members', to=settings.AUTH_USER_MODEL)),
                ('voyage', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='members', to='voyages.voyage')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Leg',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveSmallIntegerField(help_text='From 1.')),
                ('table', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='leg', to='tables.table')),
                ('voyage', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='legs', to='voyages.voyage')),
            ],
            options={
                'ordering': ['number'],
                'constraints': [models.UniqueConstraint(fields=('voyage', 'number'), name='one_table_a_leg')],
            },
        ),
    ]
