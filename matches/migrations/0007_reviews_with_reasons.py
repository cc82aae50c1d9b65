from django.apps.registry import Apps
from django.db import migrations


def forget_reviews(apps: Apps, _editor: object) -> None:
    """A review is computed again when it is next asked for, in the form that the running code reads."""
    apps.get_model("matches", "Review").objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [("matches", "0006_builds_and_rounds")]

    operations = [migrations.RunPython(forget_reviews, forget_reviews)]
