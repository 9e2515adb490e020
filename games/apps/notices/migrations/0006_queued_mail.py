from django.db import migrations


class Migration(migrations.Migration):
    """Rename the model, and leave its table as it is."""

    dependencies = [("notices", "0005_device_sessions")]

    operations = [
        migrations.AlterModelTable("Letter", "notices_letter"),
        migrations.RenameModel("Letter", "QueuedMail"),
    ]
