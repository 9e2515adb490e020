from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
    ]

    operations = [
        migrations.CreateModel(
            name='Process',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('machine', models.TextField()),
                ('data_dir', models.TextField()),
                ('uses_redis', models.BooleanField()),
                ('secret_key', models.CharField(help_text='A fingerprint, not the key.', max_length=16)),
                ('vapid_key', models.CharField(help_text='A fingerprint, not the key.', max_length=16)),
                ('seen_at', models.DateTimeField(help_text="By the database's clock.")),
            ],
        ),
    ]
