from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0001_initial"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="match",
            options={
                "default_permissions": ("view",),
                "permissions": [("end_match", "Can end a stuck match")],
                "verbose_name": "Match",
                "verbose_name_plural": "Matches",
            },
        ),
    ]
