from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("corpus", "0001_initial"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="collection",
            name="one_collection_a_name",
        ),
        migrations.AddConstraint(
            model_name="collection",
            constraint=models.UniqueConstraint(
                models.F("name"),
                condition=models.Q(("deleted_at", None), ("restricted", False)),
                name="one_open_collection_a_name",
            ),
        ),
    ]
