from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chains.methods.contract import Case
from chains.methods.ranker.model import BATCH, FILE, STARTER, Ranker
from corpus.reading.document import Body
from corpus.reading.parse import parse, parse_text
from corpus.reading.sources import expand_paths
from tests.chains.methods.ranker.decisions import BEES, FRAUD, TENANCY, candidate, case, chain_of, suggest
from tests.real_data import needs_real_data
from tools.data import DATA, rows


@pytest.fixture(scope="module")
def starter():
    return Ranker.starter()


def test_the_norm_under_discussion_is_suggested_as_finely_as_it_is_cited(starter):
    suggestion = suggest(starter, case(TENANCY))
    assert chain_of(suggestion) == ["§ 573 Abs. 2 Nr. 2 BGB"]
    assert not suggestion.remembered


def test_a_field_without_precedents_is_judged_by_the_text(starter):
    suggestion = suggest(starter, case(BEES, court="VG Augsburg"))
    assert chain_of(suggestion) == ["§ 4 Abs. 2 TierZG"]


CLOSING = """Der Wert des Beschwerdegegenstandes beruht auf § 47 Abs. 1, § 52 Abs. 2 GKG.
Dieser Beschluss ist unanfechtbar (§ 152 Abs. 1 VwGO, § 68 Abs. 1 Satz 5 i.V.m. § 66 Abs. 3 Satz 3 GKG).
"""
NOTICE = """RECHTSMITTELBELEHRUNG
Die Beteiligten müssen sich nach § 67 Abs. 4 VwGO vertreten lassen. Zugelassen sind die in \
§ 67 Abs. 2 VwGO Genannten. Behörden können sich nach § 67 Abs. 4 Satz 4 VwGO selbst vertreten.
"""
COSTS = """Tenor
Auf die Beschwerde wird der Streitwert auf 5.000 Euro festgesetzt.
Gründe
Die Beschwerde gegen die Festsetzung des Streitwerts hat Erfolg.
Nach § 52 Abs. 2 GKG beträgt der Streitwert 5.000 Euro, wenn der Sachstand keine Anhaltspunkte bietet. \
Das Verwaltungsgericht hat den Streitwert zu Unrecht halbiert. Der Auffangwert des § 52 Abs. 2 GKG ist starr.
Das Verfahren ist gebührenfrei, Kosten werden nicht erstattet (§ 68 Abs. 3 GKG).
"""


@pytest.mark.parametrize("ending", [CLOSING, NOTICE, CLOSING + NOTICE])
def test_closing_formulae_stay_out_of_the_chain(starter, ending):
    assert chain_of(suggest(starter, case(BEES + ending, court="VG Augsburg"))) == ["§ 4 Abs. 2 TierZG"]


def test_costs_stay_in_the_chain_where_they_are_the_subject(starter):
    assert "§ 52 Abs. 2 GKG" in chain_of(suggest(starter, case(COSTS, court="VGH München")))


def test_evidence_opens_at_the_holding_and_ends_with_a_commentary(starter):
    submission = "Die Beklagte meint, § 573 BGB sei verletzt, weil kein Eigenbedarf bestehe."
    commentary = (
        "Eigenbedarf setzt ernsthaften Nutzungswillen voraus (Grüneberg, BGB, 83. Aufl., § 573 Rn. 23)."
    )
    holding = "Die Kündigung ist nach § 573 BGB wirksam."
    decision = case(f"Tatbestand\n{submission}\nEntscheidungsgründe\n{commentary}\n{holding}\n")
    passages = candidate(suggest(starter, decision), "§ 573 BGB").evidence.passages
    assert [decision.body.text[start:end] for start, end in passages] == [holding, submission, commentary]


def test_a_batch_is_answered_as_its_decisions_are_alone(starter):
    cases = [case(text, number) for number in range(BATCH // 2) for text in (TENANCY, FRAUD, BEES)]
    assert starter.suggest(cases) == [suggest(starter, each) for each in cases]


def test_the_passages_behind_a_cited_norm_are_sentences_that_cite_it(starter):
    decision = case(TENANCY)
    passages = candidate(suggest(starter, decision), "§ 573 BGB").evidence.passages
    assert len(passages) == 3
    assert all("§ 573" in decision.body.text[start:end] for start, end in passages)


def test_a_norm_that_is_never_cited_is_suggested_with_evidence(starter):
    decision = case(FRAUD, chamber="2. Strafsenat")
    suggestion = suggest(starter, decision)
    found = candidate(suggestion, "§ 52 StGB")
    assert found in suggestion.norms
    assert found.evidence.precedents > 0
    assert found.evidence.similar == ()
    assert any("Tateinheit" in decision.body.text[start:end] for start, end in found.evidence.passages)


@pytest.mark.parametrize("text", ["", " ", "12", "Xqzt."])
def test_a_text_that_says_nothing_gets_no_chain(starter, text):
    assert suggest(starter, Case(Body(text))).norms == ()


def test_a_printed_chain_and_leitsatz_change_nothing(starter):
    printed = "Normenkette\n§ 985 BGB\nLeitsatz\nDie Herausgabe folgt aus § 985 BGB.\n" + TENANCY
    plain, edited = (suggest(starter, case(text)) for text in (TENANCY, printed))
    assert [c.norm for c in edited.candidates] == [c.norm for c in plain.candidates]
    assert [c.score for c in edited.candidates] == pytest.approx(
        [c.score for c in plain.candidates], abs=1e-4
    )


LINES = st.sampled_from(
    [
        *(TENANCY + FRAUD + BEES).splitlines(),
        "Das folgt aus § 573 BGB und §§ 280 ff., 823 Abs. 1, Abs. 2 Satz 1 BGB aF.",
        "Art. 229 § 5 Satz 2 EGBGB und Nr. 2300 VV RVG gelten (Fischer, StGB, 69. Aufl., § 266 Rn. 164).",
        "§ 5 dieses Vertrags (vgl. BGH, Urteil vom 12. Juli 2012 - IX ZR 235/11).",
    ]
)


@settings(max_examples=40)
@given(st.lists(LINES, min_size=1, max_size=25))
def test_every_suggestion_is_well_formed(starter, lines):
    document = parse_text("\n".join(["Vorbemerkung", *lines]), "decision")
    suggestion = suggest(starter, Case.of(document.body, document.metadata))
    scores = [c.score for c in suggestion.candidates]
    assert scores == sorted(scores, reverse=True)
    assert all(0.02 <= score <= 1 for score in scores)
    assert set(suggestion.norms) == set(suggestion.candidates[: len(suggestion.norms)])
    assert not any(a.norm.covers(b.norm) for a, b in permutations(suggestion.candidates, 2))
    assert all(c.norm.law and c.norm.section for c in suggestion.candidates)
    assert all(set(c.evidence.passages) <= set(document.body.sentences) for c in suggestion.candidates)
    laws = list(dict.fromkeys(c.norm.law for c in suggestion.norms))
    assert list(suggestion.norms) == sorted(
        suggestion.norms, key=lambda c: (laws.index(c.norm.law), c.norm.sort_key())
    )


def test_the_starter_is_small_and_holds_no_text():
    assert (STARTER / FILE).stat().st_size < 20e6
    with np.load(STARTER / FILE, allow_pickle=False) as stored:
        written = [name for name in stored if stored[name].dtype.kind in "US" and stored[name].size]
    assert all(name.endswith(".names") for name in written)
    assert max(map(len, Ranker.starter().precedents.nodes)) < 200


@needs_real_data
def test_a_learned_decision_is_remembered_as_a_pdf_too(starter):
    [source] = expand_paths([DATA / "files/pdf-bgh/002ec63105.pdf"])
    [document] = parse(source)
    assert suggest(starter, Case.of(document.body, document.metadata)).remembered


@needs_real_data
def test_a_learned_decision_is_remembered_without_its_docket_number(starter):
    decision = case(rows("verdicts/train")[0]["text"])
    assert suggest(starter, replace(decision, docket="", date=None)).remembered
