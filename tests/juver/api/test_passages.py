from django.core.management import call_command

CLAUSES = (
    "Der Auftragnehmer haftet für jeden Schaden, der aus seiner Tätigkeit entsteht. "
    "Ansprüche des Auftraggebers verjähren zwölf Monate nach der Abnahme des Werkes. "
    "Änderungen dieses Vertrages bedürfen zu ihrer Wirksamkeit der Schriftform."
)
CHANGED = CLAUSES.replace("zwölf", "drei")
TRADES = ["Maler", "Dachdecker", "Gärtner", "Tischler", "Glaser", "Schlosser", "Maurer", "Elektriker"]


def contract(trade, clauses=CLAUSES):
    own = " ".join(f"{trade}{ending}" for ending in ("arbeit", "lohn", "betrieb", "werkzeug", "meister") * 4)
    return {"id": trade, "kind": "contract", "text": f"{own}.\n{clauses}"}


def test_passages_and_deviations_are_given_once_a_collection_is_mined(
    api, reader, outsider, collection, store
):
    *_, odd = store(*map(contract, TRADES), contract("Sattler", CHANGED))
    client, base = api(reader), f"/api/collections/{collection.pk}"
    assert "no standard text" in client.get(f"/api/documents/{odd.pk}/deviations").json()["detail"]
    call_command("mine", "Mietrecht", "--min-support", "4")

    (passage,) = client.get(f"{base}/passages").json()["passages"]
    assert " ".join(node["text"] for node in passage["nodes"]) == CLAUSES
    assert set(passage["edges"][0]) == {"from", "to", "count", "removed"}
    own_words, stored = client.get(f"/api/documents/{odd.pk}/deviations").json()
    checked = client.post(f"{base}/deviations", contract("Küfer", CHANGED), "application/json").json()
    _, pasted = checked["deviations"]
    assert (own_words["reason"], checked["compared"]) == ("own-text", "whole")
    assert "was not compared" in checked["notice"]
    assert stored["severity"] == pasted["severity"] == "material"
    assert "drei Monate" in checked["text"][pasted["start"] : pasted["end"]]
    for url in (f"{base}/passages", f"/api/documents/{odd.pk}/deviations"):
        assert api(outsider).get(url).status_code == 404


def test_a_draft_is_checked_against_a_pasted_or_a_stored_template(api, editor, outsider, collection, store):
    template, stranger = store(
        {"kind": "contract", "text": CLAUSES}, {"kind": "contract", "text": "Es regnet."}
    )

    def post(user, url, body):
        return api(user).post(f"/api/{url}", body, "application/json")

    for given in ({"text": CLAUSES}, template.pk):
        (found,) = post(editor, "deviations", {"text": CHANGED, "template": given}).json()["deviations"]
        assert (found["reason"], found["basis"]) == ("deadline", "template")
    assert post(outsider, "deviations", {"text": CHANGED, "template": template.pk}).status_code == 404
    assert post(editor, f"documents/{template.pk}/template", {"template": True}).status_code == 200
    assert post(editor, f"collections/{collection.pk}/deviations", {"text": CHANGED}).json()[
        "deviations"
    ] == [found]
    assert (
        "Nothing was compared" in api(editor).get(f"/api/documents/{stranger.pk}/deviations").json()["detail"]
    )
