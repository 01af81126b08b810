"""Stored citations are found anew, and stored chains take the names under which their norms are now read."""

from dataclasses import replace

from django.db import migrations

from corpus.norms.citations import find_citations
from corpus.norms.norm import SECTION, Norm
from corpus.norms.renaming import as_read_today
from corpus.norms.renaming import chain_as_read_today as renamed

BATCH = 200


def forwards(apps, schema_editor):
    Document = apps.get_model("corpus", "Document")
    keys = list(Document.objects.order_by("pk").values_list("pk", flat=True))
    for start in range(0, len(keys), BATCH):
        documents = Document.objects.in_bulk(keys[start : start + BATCH])
        cited = {}
        for content in apps.get_model("corpus", "Content").objects.filter(pk__in=documents):
            cited[content.pk] = find_anew(content, documents[content.pk])
        for document in documents.values():
            update(document, printed_chain=renamed(document.printed_chain))
        rename_chains(apps, {pk: (each.court, cited.get(pk, ())) for pk, each in documents.items()})


def find_anew(content, document):
    found = find_citations(content.text, implicit_laws=document.kind == "decision", court=document.court)
    numbers: dict[Norm, int] = {}
    citations = [
        [start, end, [numbers.setdefault(norm, len(numbers)) for norm in norms]]
        for start, end, norms in found
    ]
    norms = [norm.as_json() for norm in numbers]
    update(content, structure=content.structure | {"citations": citations, "norms": norms})
    return tuple(numbers)


def rename_chains(apps, contexts):
    def rows(model, key="chain"):
        return apps.get_model("chains", model).objects.filter(**{f"{key}__in": list(contexts)})

    for chain in rows("Chain", "pk"):
        context = contexts[chain.pk]
        gold = renamed(chain.gold, *context)
        # An editor who replaced "§ 8 KAG" with "§ 8 KAG NW" has not rejected that.
        kept = {norm.at(SECTION) for norm in gold}
        rejected = tuple(norm for norm in renamed(chain.rejected, *context) if norm.at(SECTION) not in kept)
        update(chain, gold=gold, rejected=rejected)
    for review in rows("Review"):
        context = contexts[review.chain_id]
        update(review, norms=renamed(review.norms, *context), suggested=renamed(review.suggested, *context))
    for draft in rows("Draft"):
        context = contexts[draft.chain_id]
        earlier = [renamed(map(Norm.from_json, step), *context) for step in draft.earlier]
        steps = [[norm.as_json() for norm in step] for step in earlier]
        update(draft, norms=renamed(draft.norms, *context), earlier=steps)
    for suggestion in rows("Suggestion"):
        context = contexts[suggestion.chain_id]
        candidates = tuple(
            replace(each, norm=as_read_today(each.norm, *context)) for each in suggestion.candidates
        )
        update(suggestion, norms=renamed(suggestion.norms, *context), candidates=candidates)


def update(row, **values):
    """Writes only what differs, and leaves the row's times alone."""
    if changed := {name: value for name, value in values.items() if getattr(row, name) != value}:
        type(row).objects.filter(pk=row.pk).update(**changed)


class Migration(migrations.Migration):
    dependencies = [("chains", "0004_suggestions_before_habits")]

    # The earlier code reads today's names as well.
    operations = [migrations.RunPython(forwards, migrations.RunPython.noop)]
