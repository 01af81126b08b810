from django.db import migrations

from corpus.text.messages import Message


def annotate_later(apps, schema_editor):
    if apps.get_model("corpus", "Document").objects.filter(kind="decision").exists():
        title = Message("Suggesting the fields of records")
        apps.get_model("corpus", "Job").objects.create(task="annotate-records", slow=True, title=title)


def forget_jobs(apps, schema_editor):
    apps.get_model("corpus", "Job").objects.filter(task="annotate-records").delete()


class Migration(migrations.Migration):
    dependencies = [("records", "0001_initial")]

    operations = [migrations.RunPython(annotate_later, forget_jobs)]
