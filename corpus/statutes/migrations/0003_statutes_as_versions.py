"""Each imported law becomes its first version, marked so that the same file is read again."""

from django.db import migrations

from corpus.norms.statute import last_change

COLUMNS = ("law", "title", "status", "fingerprint", "provision_count", "imported_at")


def forwards(apps, schema_editor):
    Provision, Version = apps.get_model("statutes", "Provision"), apps.get_model("statutes", "StatuteVersion")
    for statute in apps.get_model("statutes", "Statute").objects.all():
        version = Version.objects.create(
            **{name: getattr(statute, name) for name in COLUMNS},
            enacted=last_change(statute.enacted, ""),
            changed=last_change(statute.enacted, statute.status),
            is_current=True,
            needs_import=True,
        )
        Provision.objects.filter(statute=statute).update(version=version)
    apps.get_model("statutes", "Download").objects.filter(collection=None).delete()


def backwards(apps, schema_editor):
    """Only the current wordings have a place there."""
    Provision, Version = apps.get_model("statutes", "Provision"), apps.get_model("statutes", "StatuteVersion")
    for version in Version.objects.filter(is_current=True):
        statute, _ = apps.get_model("statutes", "Statute").objects.update_or_create(
            law=version.law, defaults={name: getattr(version, name) for name in (*COLUMNS, "enacted")}
        )
        Provision.objects.filter(version=version).update(statute=statute, version=None)
    Version.objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [("statutes", "0002_versions")]

    operations = [migrations.RunPython(forwards, backwards)]
