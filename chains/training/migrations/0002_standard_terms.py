import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("training", "0001_initial")]

    operations = [
        migrations.RenameModel("Census", "CorpusStats"),
        migrations.RenameModel("Intake", "TrainingCounts"),
        migrations.RenameModel("Result", "ValidationResult"),
        migrations.RenameModel("Setup", "TrainingConfig"),
        migrations.RenameField("prediction", "grade", "scores"),
        migrations.RenameField("validationresult", "rival_precision", "baseline_precision"),
        migrations.RenameField("validationresult", "rival_recall", "baseline_recall"),
        migrations.RenameField("version", "has_trial", "has_validation_model"),
        migrations.RenameField("version", "rival", "baseline"),
        migrations.RenameField("version", "verdict", "validation"),
        migrations.AlterField(
            "trainingcounts",
            "version",
            models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="training_counts",
                to="training.version",
            ),
        ),
    ]
