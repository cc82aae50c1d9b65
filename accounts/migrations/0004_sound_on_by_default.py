from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_permission_to_ban"),
    ]

    operations = [
        migrations.AlterField(
            model_name="user",
            name="sound",
            field=models.BooleanField(default=True, verbose_name="sound"),
        ),
    ]
