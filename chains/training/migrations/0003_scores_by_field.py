"""A prediction's scores were a list: precision and recall at each level, each RP@K, and R@10."""

from typing import Any

from django.db import migrations

LEVELS = ("law", "section", "subsection")
RANKS = ("1", "3", "5", "10")


def by_field(apps: Any, schema_editor: Any) -> None:
    for prediction in apps.get_model("training", "Prediction").objects.all():
        shares, missed, added = prediction.scores
        prediction.scores = {
            "precision": dict(zip(LEVELS, shares[0:6:2], strict=True)),
            "recall": dict(zip(LEVELS, shares[1:6:2], strict=True)),
            "r_precision": dict(zip(RANKS, shares[6:10], strict=True)),
            "recall_at_10": shares[10],
            "missed": missed,
            "added": added,
        }
        prediction.save(update_fields=["scores"])


def by_position(apps: Any, schema_editor: Any) -> None:
    for prediction in apps.get_model("training", "Prediction").objects.all():
        scores = prediction.scores
        shares = [scores[measure][level] for level in LEVELS for measure in ("precision", "recall")]
        shares += [*(scores["r_precision"][k] for k in RANKS), scores["recall_at_10"]]
        prediction.scores = [shares, scores["missed"], scores["added"]]
        prediction.save(update_fields=["scores"])


class Migration(migrations.Migration):
    dependencies = [("training", "0002_standard_terms")]

    operations = [migrations.RunPython(by_field, by_position)]
