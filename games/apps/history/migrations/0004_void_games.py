from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('history', '0003_moon_rules_2'),
    ]

    operations = [
        migrations.AlterField(
            model_name='outcome',
            name='place',
            field=models.PositiveSmallIntegerField(help_text='After any ruling; 0 if there is none.'),
        ),
        migrations.AlterField(
            model_name='outcome',
            name='verdict',
            field=models.CharField(choices=[('won', 'Won'), ('shared', 'Shared first place'), ('lost', 'Lost'), ('abandoned', 'Abandoned'), ('void', 'Ruled void'), ('practice', 'Practice')], max_length=9),
        ),
        migrations.AlterField(
            model_name='tally',
            name='verdict',
            field=models.CharField(choices=[('won', 'Won'), ('shared', 'Shared first place'), ('lost', 'Lost'), ('abandoned', 'Abandoned'), ('void', 'Ruled void'), ('practice', 'Practice')], max_length=9),
        ),
    ]
