import django.db.models.deletion
from django.db import migrations, models

import corpus.models.fields


class Migration(migrations.Migration):
    dependencies = [
        ("corpus", "0005_undone_approvals"),
        ("passages", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="miningsettings",
            name="last_number",
            field=models.PositiveIntegerField(default=0, editable=False),
        ),
        migrations.CreateModel(
            name="Proposition",
            fields=[
                (
                    "sentence",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="passages.sentence",
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("is_formula", models.BooleanField()),
                ("documents", models.PositiveIntegerField()),
                ("norms", corpus.models.fields.NormsField(blank=True, default=tuple)),
                ("norm_keys", models.TextField()),
                ("text", models.TextField()),
                ("words", models.TextField()),
                (
                    "earliest",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="corpus.document",
                    ),
                ),
                (
                    "mining",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="propositions",
                        to="passages.mining",
                    ),
                ),
            ],
        ),
    ]
