from django.apps.registry import Apps
from django.db import migrations, models


def mark_practice(apps: Apps, _editor: object) -> None:
    """Practice from turn 1 began like any match, but nobody picked a starting item for it."""
    matches = apps.get_model("matches", "Match").objects
    picked = apps.get_model("matches", "Seat").objects.exclude(starter="")
    unpicked = ~models.Exists(picked.filter(match=models.OuterRef("pk")))
    # A patch may offer no starting items at all.
    could_pick = models.Q(patch__in=picked.values("match__patch"))
    against_bots = matches.filter(turn_seconds=None, play__isnull=False, attempt=None)
    against_bots.filter(models.Q(first_turn__gt=0) | (could_pick & unpicked)).update(practice=True)


class Migration(migrations.Migration):
    dependencies = [
        ("challenges", "0001_initial"),
        ("matches", "0004_indexes_for_long_lists"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="match",
            name="public_by_age",
        ),
        migrations.RemoveIndex(
            model_name="match",
            name="public_by_length",
        ),
        migrations.AddField(
            model_name="match",
            name="practice",
            field=models.BooleanField(default=False),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("length__isnull", False), ("practice", False), ("private", False)),
                fields=[
                    "id",
                    "length",
                    "created_at",
                    "format",
                    "patch",
                    "turn_seconds",
                    "winner",
                    "reason",
                    "blue_champion",
                    "red_champion",
                    "private",
                    "practice",
                ],
                name="public_by_age",
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("length__isnull", False), ("practice", False), ("private", False)),
                fields=[
                    "length",
                    "id",
                    "created_at",
                    "format",
                    "patch",
                    "turn_seconds",
                    "winner",
                    "reason",
                    "blue_champion",
                    "red_champion",
                    "private",
                    "practice",
                ],
                name="public_by_length",
            ),
        ),
        migrations.RunPython(mark_practice, migrations.RunPython.noop),
    ]
