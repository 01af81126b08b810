import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("statutes", "0001_initial")]

    operations = [
        migrations.CreateModel(
            name="StatuteVersion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("law", models.CharField(db_index=True, max_length=200)),
                ("title", models.TextField()),
                ("enacted", models.CharField(max_length=10)),
                ("changed", models.CharField(max_length=10)),
                ("published", models.CharField(max_length=10)),
                ("status", models.TextField()),
                ("is_current", models.BooleanField()),
                ("needs_import", models.BooleanField(default=False)),
                ("fingerprint", models.CharField(db_index=True, max_length=64)),
                ("digest", models.CharField(max_length=64)),
                ("provision_count", models.PositiveIntegerField()),
                ("imported_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={"ordering": ["law", "enacted", "changed", "published", "pk"]},
        ),
        migrations.RemoveConstraint("provision", "one_provision_per_place"),
        migrations.RemoveIndex("provision", "provision_headings"),
        migrations.AddField(
            "provision",
            "version",
            models.ForeignKey(
                "statutes.statuteversion",
                django.db.models.deletion.CASCADE,
                null=True,
                db_index=False,
                related_name="provisions",
            ),
        ),
        migrations.AlterField(
            "provision",
            "statute",
            models.ForeignKey(
                "statutes.statute", django.db.models.deletion.CASCADE, null=True, related_name="provisions"
            ),
        ),
    ]
