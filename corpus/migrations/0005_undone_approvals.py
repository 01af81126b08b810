from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("corpus", "0004_audit_detail_of_old_entries"),
    ]

    operations = [
        migrations.AlterField(
            model_name="auditentry",
            name="action",
            field=models.CharField(
                choices=[
                    ("approved", "Approved"),
                    ("undone", "Approval undone"),
                    ("exported", "Exported"),
                    ("deleted", "Deleted"),
                    ("restored", "Restored"),
                    ("purged", "Removed for good"),
                    ("rights", "Rights changed"),
                    ("password", "Password set"),
                    ("renamed", "Renamed"),
                    ("model", "Model changed"),
                ],
                max_length=10,
            ),
        ),
    ]
