"""The release wrote English words and signs into an entry's subject. As a message, they can be translated."""

import re

from django.db import migrations

from corpus.text.messages import Message

RIGHTS = {"reader": "Reader", "editor": "Editor", "admin": "Admin", "–": "May not log in"}
TOKENS = {"+": "API token “%(name)s” created", "−": "API token “%(name)s” revoked"}


def split(entry, usernames):
    if entry.action != "rights":
        return entry.subject.removeprefix("backup "), Message("Backup")
    person, _, rest = entry.subject.partition(": ")
    if entry.collection_id is None and person in usernames:
        if rest in RIGHTS:
            return person, Message(RIGHTS[rest])
        if token := re.fullmatch(r"API “(.*)” ([+−])", rest, re.DOTALL):
            return person, Message(TOKENS[token[2]], {"name": token[1]})
    collection, _, people = entry.subject.rpartition(": ")
    if people == "*":
        return collection, Message("Open to everyone")
    return collection, Message("Restricted to: %(people)s", {"people": people})


def split_subjects(apps, schema_editor):
    entries = apps.get_model("corpus", "AuditEntry").objects
    usernames = set(apps.get_model("corpus", "User").objects.values_list("username", flat=True))
    backups = entries.filter(user=None, collection=None, subject__startswith="backup ")
    for entry in [*entries.filter(action="rights"), *backups.exclude(action="rights")]:
        entry.subject, entry.detail = split(entry, usernames)
        entry.save()


class Migration(migrations.Migration):
    dependencies = [("corpus", "0003_audit_detail")]

    operations = [migrations.RunPython(split_subjects, migrations.RunPython.noop)]
