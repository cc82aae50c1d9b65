from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("reports", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="report",
            name="kind",
            field=models.CharField(
                choices=[
                    ("name", "A name"),
                    ("message", "A message"),
                    ("match", "A match"),
                    ("title", "Party's title"),
                ],
                max_length=8,
                verbose_name="about",
            ),
        ),
    ]
