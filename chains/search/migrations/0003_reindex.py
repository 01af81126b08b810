from django.db import migrations

from corpus.text.messages import Message


def reindex_later(apps, schema_editor):
    if apps.get_model("corpus", "Document").objects.exists():
        title = Message("Renewing the search index")
        apps.get_model("corpus", "Job").objects.create(task="reindex", slow=True, title=title)


def forget_job(apps, schema_editor):
    apps.get_model("corpus", "Job").objects.filter(task="reindex").delete()


class Migration(migrations.Migration):
    dependencies = [("search", "0002_likely_norms")]

    operations = [migrations.RunPython(reindex_later, forget_job)]
