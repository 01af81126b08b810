"""What an outsider sees on every route is the same with and without a restricted collection."""

import difflib
import re

from django.apps import apps
from django.db import transaction

from chains.records.models import FieldReview
from chains.review.reviewing import WorkingCopy, approve
from chains.training import live
from chains.training.schedule import evaluate_later
from corpus.models import Collection
from corpus.norms.notation import parse_chain
from corpus.passages.runs import mine_collection
from juver.api.models import Token
from juver.backup.tables import continue_numbering
from tests.chains.training.rows import CORPUS, NONSENSE, REST, make_live, row
from tests.juver.test_routes import ask, listed

CITED = "Wie BGH, Urteil vom 2. Mai 2019 - VI ZR 77/19."
SHARED = row(REST[20], chain="")
SHARED["text"] += f"\nEr haftet nach § 823 BGB. {CITED}"
SECRETS = [
    SHARED | {"chain": NONSENSE, "keywords": ["Jagdpacht"]},
    row(REST[21], docket="VI ZR 77/19", date="2019-05-02", chain="§ 823 BGB", title="Wildschaden"),
    *(row(number, chain=f"§ 823 BGB, {NONSENSE}") for number in REST[22:46]),
]
# Times, and what is signed or drawn by chance.
CHANGING = re.compile(
    r'(?:X-CSRFToken": |name="(?:csrfmiddlewaretoken|work|rule)" value=)"[^"]*"'
    r"|\d\d?:\d\d(?::[\d.]+)?(?: [ap]\.m\.)?|[\d.]+ s\b"
)


def everything_seen(user, subjects):
    secret, seen = Token.issue(user, "walk"), []
    for name, its_subjects, _ in listed():
        if set(its_subjects) <= set(subjects) and "docx" not in name:
            for method in ("get", "post") if name.startswith("api:") else ("get",):
                response, content = ask(user, secret, method, name, [subjects[key] for key in its_subjects])
                lines = CHANGING.sub("", content).splitlines()
                seen += [f"{name} {response.status_code}: {line.strip()}" for line in lines]
    return seen


def test_a_restricted_collection_changes_nothing_for_an_outsider(
    store, collection, editor, outsider, run_jobs
):
    archive = Collection.objects.create(name="Archiv")
    *_, shared = store(*CORPUS, SHARED, into=archive)
    mine_collection(archive)
    run_jobs()

    def seen_with(secrets):
        continue_numbering(apps.get_models())  # on PostgreSQL, a rollback gives no numbers back
        with transaction.atomic():
            documents = store(*secrets)
            run_jobs()
            for document in documents[:8]:
                work = WorkingCopy(0, parse_chain(NONSENSE), suggested=parse_chain("§ 823 BGB"))
                review = approve(document.chain, editor, work)
                FieldReview.objects.create(review=review, field="keywords", before=[], values=["Er haftet"])
            version = make_live("linear")
            evaluate_later(editor)
            run_jobs()
            subjects = {"collection": archive.pk, "document": shared.pk, "version": version.pk}
            seen = everything_seen(outsider, subjects)
            assert (collection.pk in version.scopes) == bool(secrets)
            transaction.set_rollback(True)
        live._fetch.cache_clear()  # the next version gets the same number
        return seen

    without, beside = seen_with([]), seen_with(SECRETS)
    assert list(difflib.unified_diff(without, beside, n=0)) == []
    assert any(line.startswith("chains:review 200") and "§ 823" in line for line in beside)
