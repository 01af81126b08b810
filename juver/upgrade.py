"""Brings the database up to date before a command runs. That takes two queries when it is."""

import sys

from django.core.management import CommandError

from corpus.jobs.locks import exclusive
from corpus.models import User
from juver import schema


def bring_up_to_date() -> None:
    with exclusive("schema"):
        have, want = schema.applied(), schema.shipped()
        if have - want:
            raise CommandError("This data is from a newer version of Juver. Install that version.")
        if want - have:
            with schema.alone():
                if any(app == User._meta.app_label for app, _ in have):
                    _back_up()
                schema.migrate()


def _back_up() -> None:
    from juver.backup.writing import back_up_before

    print("Backing up before the upgrade …", file=sys.stderr)
    print(f"The backup is {back_up_before('upgrade')}.", file=sys.stderr)
    print("It goes when a document in it leaves the trash for good. To keep it, copy it.", file=sys.stderr)
