from django.db import migrations

from corpus.text.messages import Message


def check_anew(apps, schema_editor):
    """The findings stay until then: they say which sentences editors' decisions are about."""
    Check, Job = apps.get_model("deviations", "Check"), apps.get_model("corpus", "Job")
    waiting = Job.objects.filter(task="check-deviations", state="waiting").values("collection")
    checked = Check.objects.exclude(document__collection__in=waiting)
    for collection in set(checked.values_list("document__collection", flat=True)):
        Job.objects.create(
            task="check-deviations",
            title=Message("Checking for deviations"),
            slow=True,
            collection_id=collection,
        )
    Check.objects.all().delete()


def forget_findings(apps, schema_editor):
    """The earlier checker cannot read these, and makes its own."""
    for name in ("Finding", "Check"):
        apps.get_model("deviations", name).objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [("deviations", "0003_templates_and_whole_checks")]

    operations = [migrations.RunPython(check_anew, forget_findings)]
