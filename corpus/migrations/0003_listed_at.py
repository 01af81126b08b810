from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("corpus", "0002_open_names"),
    ]

    operations = [
        migrations.AddField(
            model_name="document",
            name="listed_at",
            field=models.DateTimeField(null=True),
        ),
    ]
