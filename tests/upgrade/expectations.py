"""What must hold after an upgrade. Only published interfaces are used, so no refactoring touches this."""

import csv
import io
from urllib.parse import urlencode

from lxml import html

from tests.installation import until
from tests.upgrade import scenario
from tests.upgrade.client import Client, status

PATIENCE = 90  # seconds, for background work on a busy machine


class Site:
    """A running server, its people, and the keys that `fill` noted."""

    def __init__(self, url, facts):
        self.facts = facts
        self.people = {
            name: Client(url, name, scenario.PASSWORD, token) for name, token in facts["tokens"].items()
        }
        self.editor, self.admin = self.people[scenario.EDITOR], self.people[scenario.ADMIN]
        self.contracts = f"collections/{facts['contracts']}"

    def contract(self, title):
        return f"documents/{self.facts['titles'][title]}"

    def passages(self, collection):
        return self.editor.api(f"collections/{self.facts[collection]}/passages")["passages"]

    def material_deviations(self, old, new):
        """Those of a new draft, which differs from a contract without any by this change."""
        text = self.editor.api(self.contract(scenario.PLAIN_CONTRACT))["text"]
        assert old in text
        draft = {"text": text.replace(old, new), "kind": "contract"}
        found = self.editor.api(f"{self.contracts}/deviations", draft)["deviations"]
        return [deviation for deviation in found if deviation["severity"] == "material"]


def wait_until(condition, what):
    until(condition, PATIENCE, what)


def wait_for_job(site, key, name):
    def shows(xpath):
        return html.fromstring(f"<div>{site.editor.get(f'/jobs/{key}/')}</div>").xpath(xpath)

    wait_until(lambda: not shows("//progress"), f"{name} ends")
    failure = shows("//*[contains(@class, 'bad')]")
    assert not failure, f"{name}: {failure[0].text_content()}"


def passwords_tokens_and_roles_hold(site):
    for name, role in scenario.ROLES.items():
        person = site.people[name]
        assert status(person.get, "/accounts/people/") == (200 if role == "admin" else 403), name
        assert status(person.api, f"uploads/{site.facts['upload']}") == (403 if role == "reader" else 200)


def the_restricted_collection_is_open_to_its_members_alone(site):
    for name, person in site.people.items():
        expected = 200 if name in scenario.MEMBERS else 404
        assert status(person.api, site.contract(scenario.PLAIN_CONTRACT)) == expected, name


def the_waiting_jobs_run_to_their_end(site):
    for name, key in site.facts["jobs"].items():
        wait_for_job(site, key, name)
    upload = site.editor.api(f"uploads/{site.facts['upload']}")
    assert (upload["state"], upload["stored"]) == ("done", 1), upload
    assert scenario.STATUTE_TITLE in site.editor.text("/statutes/")
    assert site.passages("unmined")
    assert site.editor.api(f"search?collection={site.facts['sample']}")["total"]
    work_list = f"/{site.contracts}/deviations/"
    wait_until(lambda: scenario.UNCHECKED_CONTRACT in site.editor.text(work_list), "the contract is checked")


def the_approval_stands_and_is_found(site):
    key = site.facts["approved"]
    document = site.editor.api(f"documents/{key}")
    assert [norm["text"] for norm in document["chain"]] == scenario.APPROVED_CHAIN, document["chain"]
    assert (document["chain_status"], document["revision"]) == ("approved", 1)
    assert scenario.APPROVAL_NOTE in site.editor.text(f"/documents/{key}/chain/")
    query = {"q": scenario.APPROVED_CHAIN[-1], "scope": "chain", "status": "approved"}
    assert [hit["key"] for hit in site.editor.api(f"search?{urlencode(query)}")["hits"]] == [key]


def unfinished_reviews_go_on_where_they_stopped(site):
    page = site.editor.text(f"/documents/{site.facts['drafted']}/chain/")
    assert scenario.DRAFT_NORM in page
    assert scenario.DRAFT_NOTE in page
    handed_on = f"documents/{site.facts['handed_on']}"
    assert site.editor.api(handed_on)["state"] == "second_look"
    assert scenario.SECOND_LOOK_NOTE in site.people[scenario.OUTSIDER].text(f"/{handed_on}/chain/")


def decisions_get_their_record_suggested_unasked(site):
    """It looks through search, and before any page is opened: that would suggest the record at once."""

    def found():
        return [hit["key"] for hit in site.editor.api("search?field_of_law=Strafrecht")["hits"]]

    wait_until(lambda: site.facts["approved"] in found(), "the decision has a field of law")
    fields = site.editor.api(f"documents/{site.facts['approved']}/record")["fields"]
    assert {fields[name]["status"] for name in ("fields_of_law", "keywords")} == {"suggested"}, fields


def the_trained_model_answers_or_is_retrained_unasked(site):
    def suggest(text=scenario.UPLOAD):
        answer = site.editor.api("suggest", {"text": text})
        assert answer["norms"], answer
        return answer

    wait_until(lambda: suggest()["model"] != "ranker-starter", "a trained model answers")
    assert scenario.UPLOAD_NORM in [norm["text"] for norm in suggest()["norms"]]
    assert suggest(site.editor.api(f"documents/{site.facts['approved']}")["text"])["remembered"]
    for name in ("approved", "drafted"):
        assert site.editor.api(f"documents/{site.facts[name]}/suggestion")["norms"], name


def the_passage_has_its_name(site):
    def named():
        return [passage for passage in site.passages("contracts") if passage["name"] == scenario.PASSAGE_NAME]

    wait_until(lambda: site.passages("contracts"), "there are passages")  # a new format may be mined anew
    [passage] = named()
    assert any(scenario.PASSAGE_WORD in node["text"] for node in passage["nodes"]), passage


def the_house_clause_catches_a_breach(site):
    end = "bleibt unberührt."
    kept = f"{end}\n§ 6 Versicherung\n{scenario.HOUSE_CLAUSE}"
    assert not (found := site.material_deviations(end, kept)), found
    found = site.material_deviations(end, kept.replace("14 Tagen", "90 Tagen"))
    assert any("14 Tagen" in deviation["standard"] for deviation in found), found


def the_accepted_variant_raises_nothing(site):
    assert not (found := site.material_deviations(scenario.VARIANT.old, scenario.VARIANT.new)), found
    assert site.material_deviations(scenario.VARIANT.old, "kann alle Unterlagen")


def flags_notes_and_dismissals_stand_on_their_sentences(site):
    for decided in (scenario.FLAG_ON_CHANGE, scenario.FLAG_ON_GAP, scenario.DISMISSAL):
        report = site.editor.get(f"/{site.contract(decided.contract)}/deviations/report.csv")
        rows = list(csv.DictReader(io.StringIO(report), delimiter=";"))
        standing = [row for row in rows if row["state"] == decided.label and decided.note in row["notes"]]
        assert len(standing) == 1, (decided, rows)
        assert decided.words in standing[0]["text" if decided.new else "standard"], (decided, rows)


def the_work_list_keeps_decided_deviations_apart(site):
    def is_sorted():
        lists = {
            state: site.editor.text(f"/{site.contracts}/deviations/?state={state}")
            for state in ("open", *{decided.state for decided in scenario.DECIDED})
        }
        return all(
            decided.contract in lists[decided.state]
            and decided.note in lists[decided.state]
            and decided.contract not in lists["open"]
            for decided in scenario.DECIDED
        )

    wait_until(is_sorted, "each deviation is listed under its state")


def the_trashed_document_can_be_restored(site):
    document = site.contract(scenario.TRASHED_CONTRACT)
    assert status(site.editor.api, document) == 404
    site.editor.post(f"/trash/{document}/restore/")
    assert site.editor.api(document)["title"] == scenario.TRASHED_CONTRACT
    assert "Schlossturm" in site.editor.get(f"/{document}/original/")


ABOUT_STANDARD_TEXT = (
    the_passage_has_its_name,
    the_house_clause_catches_a_breach,
    the_accepted_variant_raises_nothing,
    flags_notes_and_dismissals_stand_on_their_sentences,
    the_work_list_keeps_decided_deviations_apart,
)
AFTER_THE_UPGRADE = (
    passwords_tokens_and_roles_hold,
    the_restricted_collection_is_open_to_its_members_alone,
    the_waiting_jobs_run_to_their_end,
    decisions_get_their_record_suggested_unasked,
    the_approval_stands_and_is_found,
    unfinished_reviews_go_on_where_they_stopped,
    the_trained_model_answers_or_is_retrained_unasked,
    *ABOUT_STANDARD_TEXT,
    the_trashed_document_can_be_restored,
)
