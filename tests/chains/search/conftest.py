import pytest


@pytest.fixture
def found(editor):
    """The ids that the search page lists."""

    def found(q="", user=editor, **parameters):
        response = user.client.get("/search/", {"q": q, **parameters})
        assert response.status_code == 200
        return [hit.listed.document.identifier for hit in response.context["hits"]]

    return found


@pytest.fixture
def decide(store):
    """Store one decision."""

    def decide(id, text="Die Klage ist begründet.", chain="", into=None, **fields):
        row = {"id": id, "kind": "decision", "text": text and f"Gründe\n{text}", "chain": chain, **fields}
        return store(row, **{"into": into} if into else {})[0]

    return decide
