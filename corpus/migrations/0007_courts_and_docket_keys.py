import re
from dataclasses import replace

from django.db import migrations

from corpus.text.courts import cited_court
from corpus.text.dates import is_plausible
from corpus.text.dockets import docket_key

BATCH = 500
NOT_FOUND = (
    "Row %(row)s: this collection has no decision %(docket)s of that date.",
    "Row %(row)s: this collection has no decision %(docket)s.",
)


def set_keys(documents, key_of):
    rows = documents.values_list("pk", "docket", "docket_key")
    keys = [(pk, new) for pk, docket, old in rows.iterator() if (new := key_of(docket)[:200]) != old]
    changed = [documents.model(pk=pk, docket_key=key) for pk, key in keys]
    documents.bulk_update(changed, ["docket_key"], batch_size=BATCH)


def reword(apps, old, new):
    """Only a wording that the code has is translated."""
    for failure in apps.get_model("corpus", "UploadFailure").objects.all():
        if failure.cause.template == old:
            failure.cause = replace(failure.cause, template=new)
            failure.save(update_fields=["cause"])


def forwards(apps, schema_editor):
    """The search index follows, as its own upgrade makes it anew."""
    documents = apps.get_model("corpus", "Document").objects
    for court in set(documents.values_list("court", flat=True)):
        if cited_court(court) != court:
            documents.filter(court=court).update(court=cited_court(court)[:500])
    for date in set(documents.exclude(date=None).values_list("date", flat=True)):
        if not is_plausible(date):
            documents.filter(date=date, kind="decision").update(doubts=["date"])
    set_keys(documents, docket_key)
    reword(apps, *NOT_FOUND)


def backwards(apps, schema_editor):
    set_keys(
        apps.get_model("corpus", "Document").objects, lambda docket: re.sub(r"[\W_]", "", docket).lower()
    )
    reword(apps, *reversed(NOT_FOUND))


class Migration(migrations.Migration):
    dependencies = [("corpus", "0006_doubts_and_purged_files")]

    operations = [migrations.RunPython(forwards, backwards)]
