from hashlib import sha256

import msgspec
from django.apps.registry import Apps
from django.db import migrations


def drop_lines(apps: Apps, _editor: object) -> None:
    """A tutorial stage may have followed a patch that makes its words false. Without lines, an unedited one
    is put back on the shipped patch as the site starts, and follows the live patch only if its words hold."""
    stages = apps.get_model("challenges", "Challenge").objects.filter(chapter=0)
    for stage in stages:
        content = {name: getattr(stage, name) for name in ("chapter", "place", "definition", "texts")}
        if stage.shipped == sha256(msgspec.json.encode(content, order="sorted")).hexdigest()[:16]:
            stages.filter(pk=stage.pk).update(lines=[])


class Migration(migrations.Migration):
    dependencies = [("challenges", "0003_attempts_of_deleted_players")]

    operations = [migrations.RunPython(drop_lines, migrations.RunPython.noop)]
