import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from chains.models import Chain
from corpus.models import AuditEntry

TEXT = "Gründe\nDer Anspruch ist nach § 548 Abs. 1 BGB verjährt. Die Frist des § 548 Abs. 1 BGB ist kurz."
JSON = "application/json"


@pytest.fixture
def decision(store):
    return store({"id": "one", "kind": "decision", "text": TEXT, "court": "BGH", "date": "2020-01-02"})[0]


def approval(client, decision, **body):
    return client.post(f"/api/documents/{decision.pk}/approval", {"revision": 0, **body}, JSON)


def test_an_upload_is_followed_to_its_documents_and_failures(api, editor, collection, run_jobs):
    client = api(editor)
    assert client.get("/api/collections").json() == [
        {"key": collection.pk, "name": "Mietrecht", "restricted": True}
    ]
    rows = json.dumps({"id": "one", "text": TEXT}).encode() + b"\n{broken\n"
    files = [SimpleUploadedFile("rows.jsonl", rows), SimpleUploadedFile("bad.pdf", b"%PDF-1.4 nothing")]
    response = client.post(f"/api/collections/{collection.pk}/uploads", {"files": files})
    assert response.status_code == 202
    good, bad = (f"/api/uploads/{upload['key']}" for upload in response.json())
    assert client.get(good).json()["state"] == "waiting"
    run_jobs()
    status = client.get(good).json()
    assert (status["state"], status["stored"], status["failed"]) == ("done", 1, 1)
    assert status["failures"][0]["source"] == "rows.jsonl:2"
    assert client.get(f"/api/documents/{status['documents'][0]}").json()["text"] == TEXT
    assert client.get(bad).json()["state"] == "failed"


def test_a_text_and_its_stored_decision_get_the_same_marked_suggestion(api, reader, decision):
    client = api(reader)
    stored = client.get(f"/api/documents/{decision.pk}/suggestion").json()
    pasted = client.post("/api/suggest", {"text": TEXT}, JSON).json()
    assert stored["norms"][0]["section"] == pasted["norms"][0]["section"] == "548"
    assert client.get(f"/api/documents/{decision.pk}").json()["chain_status"] == "suggested"


def test_an_approval_counts_once_and_a_stale_one_shows_what_stands(api, editor, colleague, decision):
    first = approval(api(editor), decision, chain="BGB § 548, § 548 Abs. 1; ZPO § 286").json()
    assert [norm["text"] for norm in first["chain"]] == ["§ 548 Abs. 1 BGB", "§ 286 ZPO"]
    assert (first["chain_status"], first["revision"]) == ("approved", 1)
    second = approval(api(colleague), decision, chain="§ 1 HGB")
    assert second.status_code == 409
    assert second.json()["current"] == first
    assert AuditEntry.objects.get(action="approved").user == editor


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "chain: Field required"),
        ({"chain": ""}, "at least one norm"),
        ({"chain": "§ 548 BGB; siehe oben"}, "This is no norm: siehe oben"),
        ({"chain": "§ 548 BGB", "revision": -1}, "revision:"),
        ({"chain": "§ 548 BGB", "note": "a\0"}, "note:"),
        ({"chain": "§ 548 BGB", "note": "\ud800"}, "note:"),
    ],
)
def test_a_bad_approval_names_its_cause_and_changes_nothing(api, editor, decision, body, cause):
    response = approval(api(editor), decision, **body)
    assert response.status_code == 422
    assert cause in response.json()["detail"]
    assert Chain.objects.get().revision == 0


def test_other_bad_requests_are_refused_with_a_cause(api, editor, collection):
    client = api(editor)
    for status, response in [
        (400, client.post("/api/suggest", "{", JSON)),
        (422, client.post("/api/suggest", {"text": " "}, JSON)),
        (422, client.post(f"/api/collections/{collection.pk}/uploads")),
        (422, client.get("/api/search?limit=0")),
        (422, client.get("/api/search?subsection=1")),
        (422, client.get("/api/export?format=doc")),
        (404, client.get(f"/api/documents/{10**30}")),
    ]:
        assert (response.status_code, type(response.json()["detail"])) == (status, str)


def test_search_and_export_find_what_the_page_finds(api, reader, decision):
    found = api(reader).get("/api/search", {"q": "§ 548 BGB Frist"}).json()
    (hit,) = found["hits"]
    assert (hit["id"], hit["date"], hit["merely_cited"]) == ("one", "2020-01-02", True)
    assert "Frist" in hit["snippet"]
    assert found["facets"]["scope"] == {"all": 1, "chain": 0, "cited": 1, "likely": 0}
    assert json.loads(api(reader).get("/api/export?format=jsonl&court=BGH").getvalue())["text"] == TEXT


def test_a_token_has_its_owners_rights(api, reader, outsider, collection, decision):
    assert approval(api(reader), decision, chain="§ 1 HGB").status_code == 403
    assert api(reader).post(f"/api/collections/{collection.pk}/uploads").status_code == 403
    client = api(outsider)
    assert approval(client, decision, chain="§ 1 HGB").status_code == 404
    for route in ("", "/suggestion", "/export?format=csv"):
        assert client.get(f"/api/documents/{decision.pk}{route}").status_code == 404
    assert client.get("/api/search").json()["total"] == 0
    assert client.get("/api/collections").json() == []
