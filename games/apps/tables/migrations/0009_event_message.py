from django.db import migrations

import games.apps.tables.fields


class Migration(migrations.Migration):
    dependencies = [("tables", "0008_clearer_help_texts")]

    operations = [
        migrations.AlterField(
            model_name="table",
            name="event",
            field=games.apps.tables.fields.MessageField(
                help_text="The league or challenge that runs it.", null=True
            ),
        ),
    ]
