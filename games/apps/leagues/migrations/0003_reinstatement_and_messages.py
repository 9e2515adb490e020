from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("leagues", "0002_leniency")]

    operations = [
        migrations.CreateModel(
            name="Announcement",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=200, unique=True)),
                ("users", models.JSONField(help_text="The ids of those who are still to be told.")),
                ("message", models.JSONField(help_text="None if it only takes notices away.", null=True)),
                ("url", models.TextField()),
                ("replaces", models.JSONField(help_text="How the keys start of the notices that it takes away.")),
            ],
        ),
        migrations.AddField(
            model_name="season",
            name="end_moved",
            field=models.BooleanField(default=False, help_text="By an extension or a pause during play."),
        ),
        migrations.AddField(
            model_name="entry",
            name="removed",
            field=models.BooleanField(default=False, help_text="It was an organiser who withdrew them."),
        ),
        migrations.AddField(
            model_name="fixture",
            name="withdrawn_seats",
            field=models.JSONField(default=list, help_text="Those that a withdrawal forfeited."),
        ),
        migrations.AddField(
            model_name="act",
            name="message",
            field=models.JSONField(default=dict, help_text="A key with its facts: see `acts.py`."),
            preserve_default=False,
        ),
        migrations.AlterField(
            model_name="act",
            name="reason",
            field=models.TextField(help_text="As the organiser typed it. Empty if the league acted by itself."),
        ),
    ]
