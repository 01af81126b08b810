from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("deviations", "0001_initial")]

    operations = [
        migrations.RemoveConstraint("verdict", "one_verdict_a_key"),
        migrations.RenameModel("Verdict", "Assessment"),
        migrations.RenameField("note", "verdict", "assessment"),
        migrations.AlterField(
            "assessment",
            "document",
            models.ForeignKey("corpus.document", models.CASCADE, related_name="assessments"),
        ),
        migrations.AddConstraint(
            "assessment", models.UniqueConstraint("document", "key", name="one_assessment_a_key")
        ),
    ]
