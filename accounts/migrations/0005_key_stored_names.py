from django.db import migrations

from accounts import names


def key_stored_names(apps, schema_editor):
    """Where two stored names now count as one, both accounts keep theirs, and nobody else can take it."""
    database = schema_editor.connection.alias
    User, NameKey = apps.get_model("accounts", "User"), apps.get_model("accounts", "NameKey")
    users, keys, seen = list(User.objects.using(database).only("username").order_by("pk")), [], set()
    for user in users:
        user.folded_name = names.folded(user.username)
        for key in names.keys(user.username):
            keys.append(NameKey(user_id=user.pk, key=key, is_duplicate=key in seen))
            seen.add(key)
    User.objects.using(database).bulk_update(users, ["folded_name"], batch_size=200)
    NameKey.objects.using(database).bulk_create(keys, batch_size=1000)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0004_names")]
    operations = [migrations.RunPython(key_stored_names, migrations.RunPython.noop)]
