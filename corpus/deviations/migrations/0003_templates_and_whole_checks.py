import django.db.models.deletion
from django.db import migrations, models

import corpus.deviations.checking.results
import corpus.deviations.models


class Migration(migrations.Migration):
    dependencies = [
        ("corpus", "0007_courts_and_docket_keys"),
        ("deviations", "0002_assessment"),
        ("passages", "0003_renew_mined"),
    ]

    operations = [
        migrations.CreateModel(
            name="LearnedFamilies",
            fields=[
                (
                    "mining",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="passages.mining",
                    ),
                ),
                ("format", models.PositiveSmallIntegerField()),
                ("families", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="Template",
            fields=[
                (
                    "document",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="template",
                        serialize=False,
                        to="corpus.document",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="check",
            name="clauses",
            field=models.CharField(default="", max_length=32),
        ),
        migrations.AddField(
            model_name="check",
            name="has_house_clause",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="check",
            name="is_compared",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="check",
            name="summary",
            field=corpus.deviations.models.SummaryField(default=corpus.deviations.checking.results.Summary),
        ),
        migrations.AddField(
            model_name="finding",
            name="is_listed",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="finding",
            name="start",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddIndex(
            model_name="finding",
            index=models.Index(fields=["document", "start"], name="findings_by_place"),
        ),
        migrations.AddIndex(
            model_name="finding",
            index=models.Index(
                condition=models.Q(("is_listed", True)), fields=["document"], name="listed_findings"
            ),
        ),
    ]
