import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("statutes", "0003_statutes_as_versions")]

    operations = [
        migrations.RemoveField("provision", "statute"),
        migrations.DeleteModel("Statute"),
        migrations.AlterField(
            "provision",
            "version",
            models.ForeignKey(
                "statutes.statuteversion",
                django.db.models.deletion.CASCADE,
                db_index=False,
                related_name="provisions",
            ),
        ),
        migrations.AddConstraint(
            "provision", models.UniqueConstraint(fields=("version", "place"), name="one_provision_per_place")
        ),
        migrations.AddIndex(
            "provision", models.Index(fields=["heading_key", "version", "place"], name="provision_headings")
        ),
    ]
