import pytest
from django.urls import reverse

from chains.records import annotating
from chains.records.links import referring_to, targets_of
from chains.records.loading import record_of
from chains.records.models import Annotation, Link, PrintedRecord, RecordKey
from corpus.events import PartImported, RecordListed
from corpus.models import Collection
from corpus.reading.record import Field, FieldValue
from corpus.trash import deletion

CITATION = "BGH, Urteil vom 30. Juni 2004 - VIII ZR 243/03"
CITED = {"court": "BGH", "date": "2004-06-30", "docket": "VIII ZR 243/03", "text": "Gründe\nEs bleibt dabei."}


def citing(citation=CITATION, number=1):
    text = f"Gründe\nDie Kaution ist begrenzt (vgl. {citation})."
    return {"court": "LG Musterstadt", "date": "2024-01-02", "docket": f"1 S {number}/23", "text": text}


@pytest.fixture
def add(store, run_jobs):
    def add(row, **options):
        (document,) = store(row, **options)
        run_jobs()
        return document

    return add


def listing(document, **fields):
    event = RecordListed(
        document, {Field(name): FieldValue(each) for name, each in fields.items()}, set(), set()
    )
    event.publish()
    return event


@pytest.mark.parametrize("order", [1, -1])
def test_a_citation_links_whichever_decision_arrives_first(add, editor, order):
    source, target = [add(row) for row in [citing(), CITED][::order]][::order]
    assert referring_to(target, Field.CASES, editor) == [source]
    (link,) = targets_of(record_of(source)[Field.CASES].values, source, editor).values()
    assert (link.document, link.is_contradicted) == (target, False)


def test_a_citation_links_by_a_reporter_that_the_decision_gets_later(add, editor):
    source, target = add(citing("BGHZ 160, 1")), add(CITED)
    assert referring_to(target, Field.CASES, editor) == []
    assert listing(target, reporters=("BGHZ 160, 1",), title=("Kaution",)).changed == {"reporters", "title"}
    assert (referring_to(target, Field.CASES, editor), target.title) == ([source], "Kaution")
    assert listing(target, reporters=("BGHZ 160, 1",)).changed == set()


def test_a_prior_instance_links_both_ways(add, editor):
    lower = add(citing())
    tenor = "Tenor\nDas Urteil des Landgerichts Musterstadt vom 2. Januar 2024 - 1 S 1/23 - wird aufgehoben."
    higher = add({"court": "BGH", "date": "2024-09-09", "docket": "VIII ZR 9/24", "text": tenor})
    assert "VIII ZR 9/24" in editor.client.get(reverse("records:links", args=[lower.pk])).text
    assert lower.get_absolute_url() in editor.client.get(higher.get_absolute_url()).text
    assert referring_to(lower, Field.CASES, editor) == []


def test_a_prior_instance_without_a_number_is_probable_while_just_one_decision_fits(add, editor, outsider):
    public = Collection.objects.create(name="Offen")
    lower = add(citing(), into=public)
    add(citing() | {"id": "a second file of the same decision"}, into=public)
    add(citing(number=2) | {"court": "AG Musterstadt"}, into=public)
    tenor = "Tenor\nDas Urteil des Landgerichts Musterstadt vom 2. Januar 2024 wird aufgehoben."
    higher = add({"court": "BGH", "date": "2024-09-09", "docket": "1 StR 9/24", "text": tenor}, into=public)

    def probable(user):
        targets = targets_of(record_of(higher)[Field.PRIOR_INSTANCES].values, higher, user).values()
        return [(target.document, target.is_probable) for target in targets]

    assert probable(editor) == [(lower, True)]
    page = editor.client.get(higher.get_absolute_url()).text
    assert ("Probably this one" in page, "↗" in page) == (True, False)
    assert referring_to(lower, Field.PRIOR_INSTANCES, editor) == []
    add(citing(number=3))
    assert (probable(editor), probable(outsider)) == ([], [(lower, True)])


def test_a_slip_is_pointed_out_and_links_nothing(add, editor):
    add(CITED)
    source = add(citing(CITATION.replace("30.", "3.")))
    assert "The stored decision has another date" in editor.client.get(source.get_absolute_url()).text
    assert not Link.objects.exists()


def test_links_and_counts_show_only_what_the_viewer_may_see(add, editor, outsider):
    public = Collection.objects.create(name="Offen")
    target, other = add(CITED, into=public), add(CITED | {"docket": "VIII ZR 1/03"}, into=public)
    secret = add(citing())
    add(citing() | {"id": "a second file of the same decision"})
    source = add(
        citing("LG Musterstadt, Urteil vom 3. Januar 2024 - 1 S 1/23; BGH - VIII ZR 1/03", 2), into=public
    )

    def ranking(user):
        hits = user.client.get(reverse("search:search"), {"order": "cited", "court": "BGH"}).context["hits"]
        return [(hit.listed.document, hit.times_cited) for hit in hits]

    assert ranking(outsider) == [(other, 1), (target, 0)]
    assert ranking(editor) == [(other, 1), (target, 1)]
    assert referring_to(target, Field.CASES, outsider) == []
    for user, knows in ((editor, True), (outsider, False)):
        assert (secret.get_absolute_url() in user.client.get(source.get_absolute_url()).text) == knows


def test_purging_leaves_nothing(add, editor, run_jobs):
    target, source = add(CITED), add(citing())
    listing(source, keywords=("Zwiebelfisch",))
    deletion.delete(source, editor)
    assert referring_to(target, Field.CASES, editor) == []
    source.refresh_from_db()
    deletion.purge_now(source, editor)
    run_jobs()
    assert Link.objects.count() == PrintedRecord.objects.count() == 0
    assert {row.document_id for row in (*RecordKey.objects.all(), *Annotation.objects.all())} == {target.pk}


def test_ingest_suggests_nothing_and_a_long_backlog_is_shared_out(store, run_jobs, monkeypatch, collection):
    monkeypatch.setattr(annotating, "BATCH", 1)
    monkeypatch.setattr(annotating, "BATCHES_A_JOB", 1)
    first, *_ = store(*(citing(number=number) for number in range(1, 8)))
    assert not Annotation.objects.exists()
    PartImported(collection, [first.pk]).publish()
    assert Annotation.objects.get().document == first
    run_jobs()
    assert Annotation.objects.count() == 7
