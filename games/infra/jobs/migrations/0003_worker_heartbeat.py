from django.db import migrations


class Migration(migrations.Migration):
    """Rename the model, and leave its table as it is."""

    dependencies = [("due", "0002_owners_and_states")]

    operations = [
        migrations.AlterModelTable("Pulse", "due_pulse"),
        migrations.RenameModel("Pulse", "WorkerHeartbeat"),
    ]
