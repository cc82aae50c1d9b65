import json

from django.apps.registry import Apps
from django.db import migrations


def copy_replies(apps: Apps, _editor: object) -> None:
    """A running attempt now carries its puzzle's replies, so that a move reads nothing else."""
    running = apps.get_model("challenges", "Attempt").objects.filter(cleared=None, puzzle__isnull=False)
    for attempt in running.select_related("match", "puzzle").iterator():
        play = json.loads(bytes(attempt.match.play))
        play["trial"]["replies"] = attempt.puzzle.definition["replies"]
        attempt.match.play = json.dumps(play).encode()
        attempt.match.save(update_fields=["play"])


class Migration(migrations.Migration):
    dependencies = [("challenges", "0004_recheck_the_tutorial")]
    operations = [migrations.RunPython(copy_replies, migrations.RunPython.noop)]
