from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0005_practice_matches"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="best_of",
            field=models.PositiveSmallIntegerField(default=1),
        ),
        migrations.AddField(
            model_name="match",
            name="round",
            field=models.PositiveSmallIntegerField(default=1),
        ),
        migrations.AddField(
            model_name="seat",
            name="build",
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.AddField(
            model_name="seat",
            name="items",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="skills",
            field=models.JSONField(default=dict),
        ),
    ]
