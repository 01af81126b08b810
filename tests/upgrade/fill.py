"""Fills an installation. This runs inside the release, so its imports never follow a later renaming."""

# isort: skip_file

import json
import random
from pathlib import Path

from django.core.files.base import ContentFile
from django.db import connection
from django_q.models import OrmQ

from chains import reviewing
from chains.models import Chain
from chains.search import index
from chains.suggesting import current_suggestion, suggest_backlog_later
from chains.training import runs, schedule, versions
from corpus import jobs, trash, uploading
from corpus.deviations import judging
from corpus.deviations.backlog import standard_changed
from corpus.deviations.checking.findings import keyed
from corpus.deviations.standards import standard_of
from corpus.ingest import ingest
from corpus.models import Collection, Document, Job, User
from corpus.norms.notation import parse_chain
from corpus.passages import curating, drawings
from corpus.passages.forms import ClauseForm
from corpus.passages.models import HouseClause, Passage
from corpus.passages.runs import mine_collection, mine_later
from corpus.reading.sources import Source
from corpus.sample.documents import rows
from corpus.sample.loading import load_sample
from corpus.statutes.importing import import_later
from juver.api.models import Token
from tests.upgrade import scenario


def fill(path):
    """Writes the keys and secrets that the checks need to `path`."""
    people = {
        name: User.objects.create_user(name, password=scenario.PASSWORD, role=role)
        for name, role in scenario.ROLES.items()
    }
    admin, editor = people[scenario.ADMIN], people[scenario.EDITOR]
    decisions = Collection.objects.create(name="Entscheidungen")
    contracts = Collection.objects.create(name=scenario.CONTRACTS, restricted=True)
    contracts.members.set(people[name] for name in scenario.MEMBERS)
    facts = {
        "tokens": {name: Token.issue(user, "Redaktionssystem") for name, user in people.items()},
        "decisions": decisions.pk,
        "contracts": contracts.pk,
    }
    facts |= review_decisions(decisions, editor, admin)
    curate_contracts(contracts, editor)
    finish_jobs()
    facts |= leave_jobs_waiting(decisions, contracts, editor, admin)
    facts["titles"] = dict(contracts.documents.values_list("title", "pk"))
    Path(path).write_text(json.dumps(facts))


def review_decisions(collection, editor, admin):
    store(collection, [row for row in rows() if row["kind"] == "decision"] + list(further_decisions()))
    chains = Chain.objects.filter(collection=collection).order_by("pk")
    approved, drafted, handed_on = chains.filter(origin=Chain.Origin.NONE)[:3]

    def work(chain, norms, note):
        return reviewing.Work.beside(current_suggestion(chain), 0, tuple(parse_chain(norms)), note)

    approval = work(approved, ", ".join(scenario.APPROVED_CHAIN), scenario.APPROVAL_NOTE)
    reviewing.approve(approved, editor, approval)
    draft = work(drafted, scenario.DRAFT_NORM, scenario.DRAFT_NOTE)
    reviewing.save_draft(drafted, editor, draft, draft.suggested)
    reviewing.ask_for_second_look(handed_on, editor, work(handed_on, "§ 46 StGB", scenario.SECOND_LOOK_NOTE))
    version = runs.train("ranker", {}, admin)
    versions.activate(version, admin)
    return {"approved": approved.pk, "drafted": drafted.pk, "handed_on": handed_on.pk, "model": str(version)}


def curate_contracts(collection, editor):
    store(collection, [row for row in contract_rows() if row["title"] != scenario.UNCHECKED_CONTRACT])
    trash.delete(collection.documents.get(title=scenario.TRASHED_CONTRACT), editor)
    mine_collection(collection)
    passage = Passage.objects.of(collection).get(words__contains=scenario.PASSAGE_WORD.lower())
    curating.rename(passage, scenario.PASSAGE_NAME)
    clause = HouseClause(collection=collection, user=editor)
    form = ClauseForm(instance=clause)
    hidden = {field.name: field.value() for field in form.hidden_fields()}
    ClauseForm(hidden | {"name": "Versicherung", "text": scenario.HOUSE_CLAUSE}, instance=clause).save()
    standard_changed(collection)
    for decided in scenario.DECIDED:
        document = collection.documents.get(title=decided.contract)
        found = keyed(standard_of(collection).check_stored(document).deviations)
        [key] = [key for key, one in found.items() if decided.words in (one.text or one.standard)]
        assert found[key].is_material
        judging.judge(document, found[key], editor, key, decided.state, decided.note, seen="")


def leave_jobs_waiting(decisions, contracts, editor, admin):
    """One of each kind. None replaces the live model or the contracts' mining: that would hide their loss."""
    unmined = Collection.objects.create(name="Archiv")
    store(unmined, contract_rows())
    finish_jobs()
    store(contracts, [row for row in contract_rows() if row["title"] == scenario.UNCHECKED_CONTRACT])
    purged = Document.objects.get(collection=unmined, title=scenario.PLAIN_CONTRACT)
    trash.delete(purged, admin)
    trash.purge_now(purged, admin)
    if connection.vendor == "postgresql":
        index.on_purging([])
    mine_later(unmined, editor)
    drawings.draw_large_later(contracts)
    [upload] = uploading.receive(decisions, [ContentFile(scenario.UPLOAD.encode(), "urteil.txt")], editor)
    import_later(ContentFile(scenario.STATUTE.encode(), "zwergg.xml"), admin)
    sample = load_sample(admin)
    suggest_backlog_later()
    schedule.train_later("linear", {}, admin)
    schedule.evaluate_later(admin)
    waiting = dict(Job.objects.unfinished().values_list("function", "pk"))
    assert len(waiting) == OrmQ.objects.count() == 10 + (connection.vendor == "postgresql"), waiting
    return {"jobs": waiting, "upload": upload.pk, "unmined": unmined.pk, "sample": sample.pk}


def further_decisions():
    """Enough that some are held out. Their words are shuffled, or all would count as one decision."""
    words = " ".join(row["text"] for row in contract_rows()).split()
    words = sorted({word for word in words if word.isalpha()})
    for number in range(30):
        norm = ("§ 263 Abs. 1 StGB", "§ 266 Abs. 1 StGB", "§ 259 Abs. 1 StGB")[number % 3]
        filler = " ".join(random.Random(number).sample(words, 60))
        yield {
            "kind": "decision",
            "court": "OLG Musterstadt",
            "date": "2023-05-02",
            "docket": f"2 ORs {number + 1}/23",
            "chain": norm,
            "text": f"Gründe\nDer Schuldspruch nach {norm} hat keinen Bestand. {filler}.",
        }


def contract_rows():
    """The sample has the other deviations already."""
    changes = {
        scenario.DISMISSAL.contract: (scenario.DISMISSAL.old, scenario.DISMISSAL.new),
        scenario.UNCHECKED_CONTRACT: scenario.UNCHECKED_CHANGE,
    }
    return [
        row | {"text": row["text"].replace(*changes.get(row["title"], ("", "")))}
        for row in rows()
        if row["kind"] == "contract"
    ]


def store(collection, documents):
    lines = (json.dumps(row, default=str).encode() for row in documents)
    failures = []
    ingest([Source("rows.jsonl", line, n) for n, line in enumerate(lines, 1)], collection, failures.append)
    assert not failures, failures


def finish_jobs():
    while job := Job.objects.unfinished().order_by("pk").first():
        assert jobs.run(job.pk)
    assert not Job.objects.filter(state=Job.State.FAILED).exists()
    OrmQ.objects.all().delete()
