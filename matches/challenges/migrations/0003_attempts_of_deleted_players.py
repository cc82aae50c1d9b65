import json

from django.apps.registry import Apps
from django.db import migrations


def restore_attempts(apps: Apps, _editor: object) -> None:
    """An attempt used to be deleted with its player, which left its match looking like an ordinary one."""
    attempts, puzzles = (apps.get_model("challenges", name).objects for name in ("Attempt", "Puzzle"))
    bot_matches = apps.get_model("matches", "Match").objects.filter(turn_seconds=None, play__isnull=False)
    orphans = bot_matches.filter(private=True, attempt=None, seats__player=None, seats__bot="")
    for match_id, play in orphans.values_list("pk", "play"):
        if trial := json.loads(bytes(play)).get("trial"):
            attempts.create(match_id=match_id, puzzle=puzzles.filter(pk=trial.get("puzzle")).first())


class Migration(migrations.Migration):
    dependencies = [("challenges", "0002_background_work")]

    operations = [migrations.RunPython(restore_attempts, migrations.RunPython.noop)]
