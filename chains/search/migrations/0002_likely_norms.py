import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("corpus", "0005_undone_approvals"),
        ("search", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="LikelyNorm",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("place", models.CharField(max_length=200)),
                ("law", models.CharField(max_length=200)),
                (
                    "document",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="corpus.document"
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["place", "law", "document"], name="search_like_place_b4a6f5_idx")
                ],
            },
        ),
    ]
