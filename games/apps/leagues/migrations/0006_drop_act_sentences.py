from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("leagues", "0005_mark_rulings_and_withdrawals")]

    operations = [
        migrations.RemoveField(model_name="act", name="deed"),
        migrations.RemoveField(model_name="act", name="automatic"),
    ]
