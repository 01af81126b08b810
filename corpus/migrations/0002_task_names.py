from django.db import migrations

NAMES = {
    "corpus.uploading.read_uploads": "read-uploads",
    "corpus.trash.purge": "purge",
    "corpus.sample.loading.fill": "load-sample",
    "corpus.statutes.importing.import_upload": "import-statutes",
    "corpus.passages.runs.mine_job": "mine",
    "corpus.passages.drawings.draw_large": "draw-graphs",
    "corpus.deviations.backlog.check_backlog": "check-deviations",
    "chains.suggesting.suggest_backlog": "suggest",
    "chains.training.schedule.training": "train",
    "chains.training.schedule.evaluation": "evaluate",
    "chains.search.fulltext.scrub": "secure-delete-index",
}


def renaming(names):
    def rename(apps, schema_editor):
        for old, new in names.items():
            apps.get_model("corpus", "Job").objects.filter(task=old).update(task=new)
        # The queued messages name a function too. Workers send new ones for all unfinished jobs.
        apps.get_model("django_q", "OrmQ").objects.all().delete()

    return rename


class Migration(migrations.Migration):
    dependencies = [("corpus", "0001_initial"), ("django_q", "0018_task_success_index")]

    operations = [
        migrations.RenameField("job", "function", "task"),
        migrations.RunPython(renaming(NAMES), renaming({new: old for old, new in NAMES.items()})),
    ]
