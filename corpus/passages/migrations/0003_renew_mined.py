import json

from django.db import migrations
from django.db.models import Max

from corpus.text.messages import Message


def renew(apps, schema_editor):
    """Decisions are mined anew, without signatures and with their standard sentences.

    Contracts are not: a draft that came since would become part of the standard unasked.
    """
    settings, jobs = apps.get_model("passages", "MiningSettings"), apps.get_model("corpus", "Job")
    documents = apps.get_model("corpus", "Document").objects.filter(deleted_at=None, has_text=True)
    minings = apps.get_model("passages", "Mining").objects.filter(is_published=True)
    for collection, last in minings.values_list("collection").annotate(Max("sentences__number")):
        settings.objects.filter(pk=collection).update(last_number=last or 0)
        if set(documents.filter(collection=collection).values_list("kind", flat=True)) == {"decision"}:
            jobs.objects.create(
                task="mine", slow=True, title=Message("Mining passages"), collection_id=collection
            )
    apps.get_model("passages", "Drawing").objects.all().delete()  # dense ones are drawn with fewer edges
    jobs.objects.filter(task="draw-graphs", state="waiting").update(slow=True)


def by_position(apps, schema_editor):
    """Before, the values of a mined record were stored in a list, without their names."""
    with schema_editor.connection.cursor() as cursor:
        for table, column in (("passages_sentence", "standard"), ("passages_passage", "graph")):
            cursor.execute(f"SELECT id, {column} FROM {table}")
            for key, stored in cursor.fetchall():
                lists = json.loads(stored, object_hook=lambda record: list(record.values()))
                cursor.execute(f"UPDATE {table} SET {column} = %s WHERE id = %s", [json.dumps(lists), key])
    apps.get_model("corpus", "Job").objects.filter(task="withdraw-trashed").update(task="mine", slow=True)


class Migration(migrations.Migration):
    dependencies = [("passages", "0002_propositions_and_numbers")]

    operations = [migrations.RunPython(renew, by_position)]
