from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0007_reviews_with_reasons"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="seat",
            name="habits",
        ),
    ]
