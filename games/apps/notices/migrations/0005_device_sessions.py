from django.contrib.sessions.backends.db import SessionStore
from django.db import migrations


def tie_devices_to_sessions(apps, schema_editor):
    """Sessions used to name their device. One that no session names gets a key that no session has."""
    database = schema_editor.connection.alias
    devices = apps.get_model("notices", "Device").objects.using(database)
    if not devices.update(session_key="ended"):
        return
    for session in apps.get_model("sessions", "Session").objects.using(database).iterator():
        if device_id := SessionStore().decode(session.session_data).get("push_device"):
            devices.filter(pk=device_id).update(session_key=session.pk)


class Migration(migrations.Migration):
    """Apart from the one before: PostgreSQL builds no index on rows whose foreign keys await their check."""

    dependencies = [("notices", "0004_devices_and_letters"), ("sessions", "0001_initial")]

    operations = [migrations.RunPython(tie_devices_to_sessions, migrations.RunPython.noop)]
