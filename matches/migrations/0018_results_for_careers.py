from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0017_packed_matches"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("length__isnull", False), ("practice", False)),
                fields=[
                    "id",
                    "length",
                    "winner",
                    "format",
                    "turn_seconds",
                    "has_bot_account",
                    "private",
                    "practice",
                ],
                name="results_for_careers",
            ),
        ),
    ]
