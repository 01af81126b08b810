"""The share of material edits that are caught, and of harmless ones that raise a false alarm."""

from tools.data import rows


def mine(juver, documents, name):
    juver("ingest", documents, "--collection", name)
    juver("mine", name)


def without_labels(contracts):
    return [{field: contract[field] for field in ("id", "kind", "text")} for contract in contracts]


def test_scripted_edits_to_the_treaties_standard_text_are_told_apart(juver, scorer):
    """221 excerpts, of which 117 have a material edit."""
    mine(juver, rows("passages/treaties"), "treaties")
    edits = [edit for edit in rows("passages/edits") if edit["collection"] == "treaties"]
    caught, false_alarms = scorer("score_edits").score(edits, juver("deviations", edits))
    assert caught >= 0.98
    assert false_alarms <= 0.01


def test_whole_drafts_are_checked_against_twelve_signed_contracts(juver, scorer):
    """42 model-labelled drafts, of which 26 have a material edit. One mistake fails."""
    signed = rows("contracts/signed")
    mine(juver, without_labels(signed), "signed")
    drafts = [draft for draft in rows("contracts/drafts") if draft["template"] == signed[0]["template"]]
    checked = juver("deviations", without_labels(drafts), "--collection", "signed")
    figures = scorer("score_drafts").score(drafts, checked)
    assert (figures["caught"], figures["false alarms"]) == (1, 0)
    assert figures["findings"] <= 1.05  # material ones, for an edit that was caught


def test_whole_drafts_are_checked_against_their_templates(juver, scorer):
    """183 model-labelled drafts of nine templates, of which 118 have a material edit."""
    drafts, checked = [draft for draft in rows("contracts/drafts") if not draft["fills_a_blank"]], []
    for template in rows("contracts/templates"):
        own = [draft for draft in drafts if draft["template"] == template["id"]]
        checked += juver("deviations", without_labels(own), "--template", without_labels([template]))
    figures = scorer("score_drafts").score(drafts, checked)
    assert figures["caught"] == 1
    assert figures["false alarms"] <= 0.02
    assert figures["findings"] <= 1.05
