from typing import Any

from django.db import migrations


def keep_the_right_to_ban(apps: Any, schema_editor: Any) -> None:  # noqa: ANN401
    """Banning took "change player" until now, so its holders are given the new permission."""
    permissions = apps.get_model("auth", "Permission").objects.using(schema_editor.connection.alias)
    if change := permissions.filter(content_type__app_label="accounts", codename="change_user").first():
        ban, _is_new = permissions.get_or_create(
            content_type_id=change.content_type_id, codename="ban_user", defaults={"name": "Can ban player"}
        )
        ban.user_set.add(*change.user_set.all())
        ban.group_set.add(*change.group_set.all())


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_indexes_for_long_lists")]

    operations = [
        migrations.AlterModelOptions(
            name="user",
            options={
                "permissions": [("ban_user", "Can ban player")],
                "verbose_name": "player",
                "verbose_name_plural": "players",
            },
        ),
        migrations.RunPython(keep_the_right_to_ban, migrations.RunPython.noop),
    ]
