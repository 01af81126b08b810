"""Finds the drafts that change nothing, which kept their decisions from everyone's "next"."""

from typing import Any

from django.db import migrations

UNDO_STEPS = 50


def mark_unchanged(apps: Any, schema_editor: Any) -> None:
    drafts = apps.get_model("chains", "Draft").objects
    for draft in drafts.select_related("chain"):
        if _changes_nothing(draft):
            drafts.filter(pk=draft.pk).update(has_changes=False)
    in_review = apps.get_model("chains", "Chain").objects.filter(state="in_review")
    in_review.exclude(pk__in=drafts.filter(has_changes=True).values("chain")).update(state="new")


def _changes_nothing(draft: Any) -> bool:
    chain = draft.chain
    request = chain.reviews.filter(action="second_look").last() if chain.state == "second_look" else None
    if draft.revision == chain.revision and (request or chain.gold):
        return bool(draft.norms == (request.norms if request else chain.gold))
    # What it began from may have been replaced since, but its first undo step still tells.
    norms = [norm.as_json() for norm in draft.norms]
    return not draft.earlier or (len(draft.earlier) < UNDO_STEPS and draft.earlier[0] == norms)


def drop_new_entries(apps: Any, schema_editor: Any) -> None:
    """Before this, the history knew neither notes of their own nor undone approvals."""
    apps.get_model("chains", "Review").objects.filter(action__in=["note", "undone"]).delete()


class Migration(migrations.Migration):
    dependencies = [("chains", "0002_drafts_and_presence")]

    operations = [migrations.RunPython(mark_unchanged, drop_new_entries)]
