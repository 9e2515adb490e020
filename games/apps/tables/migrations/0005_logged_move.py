from django.db import migrations


class Migration(migrations.Migration):
    """Rename the model, and leave its table as it is."""

    dependencies = [
        ("tables", "0004_casual_and_holiday_ends"),
        ("leagues", "0005_mark_rulings_and_withdrawals"),  # It reads the model under its earlier name.
    ]

    operations = [
        migrations.AlterModelTable("Move", "tables_move"),
        migrations.RenameModel("Move", "LoggedMove"),
    ]
