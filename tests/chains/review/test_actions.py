"""What the review page says about a change, and about the model's confidence."""

import pytest

from chains.methods.contract import Candidate
from chains.models import Review, Suggestion
from chains.review.entering import read_entered
from chains.review.evidence import places
from corpus.norms.notation import parse_chain
from corpus.reading.parse import parse_text

MAIL = """Sehr geehrte Frau Sommer,

bitte nehmen Sie noch §§ 823, 826 BGB auf. Die Kette lautet dann:
§ 286 Abs. 1 ZPO; § 5 Hauptsatzung der Stadt Au

Mit freundlichen Grüßen
MfG
Dr. Winter, Tel. 0221 4711"""


@pytest.mark.parametrize(
    ("text", "is_pasted", "norms"),
    [
        (MAIL, False, "§ 823 BGB|§ 826 BGB|§ 286 Abs. 1 ZPO|§ 5 Hauptsatzung der Stadt Au"),
        ("Hallo Erika, § 155 iVm § 161 VwGO passt besser. VG", True, "§ 155 VwGO|§ 161 VwGO"),
        ("Bitte § 242 BGB ergänzen", True, "§ 242 BGB"),
        ("Guten Morgen", True, ""),
        ("Gewohnheitsrecht", False, "Gewohnheitsrecht"),
        ("BGB § 307 Abs. 1, § 823\nZPO § 286", True, "§ 307 Abs. 1 BGB|§ 823 BGB|§ 286 ZPO"),
        ("§ 15 EStG, EStG VZ 2010", True, "§ 15 EStG|EStG VZ 2010"),
    ],
)
def test_of_a_message_only_the_norms_are_taken(text, is_pasted, norms):
    assert {norm.text for norm in read_entered(text, is_pasted=is_pasted).norms} == set(
        filter(None, norms.split("|"))
    )


@pytest.mark.parametrize(
    ("action", "values", "remark"),
    [
        ("add", {"typed": "§ 263 Abs. 1 StGB"}, "The finer norm wins, so this was removed: § 263 StGB"),
        ("add", {"typed": "§ 46 StGB, § 1 BGB"}, "Not added, as the chain has a finer norm: § 46 StGB"),
        ("add", {"typed": "§ 263 StGB"}, "The chain already has: § 263 StGB"),
        ("add", {"typed": "Gewohnheitsrecht"}, "kept as written: Gewohnheitsrecht"),
        ("paste", {"typed": MAIL}, "Left out, as it is no norm: Sehr geehrte Frau Sommer"),
        ("replace", {"norm": "§ 46 Abs. 1 StGB", "typed": "§ 46 StGB"}, "has a finer norm: § 46 StGB"),
        ("replace", {"norm": "§ 46 Abs. 1 StGB", "typed": "§ 263 Abs. 3 StGB"}, "was removed: § 263 StGB"),
        ("coarsen", {"norm": "§ 46 Abs. 1 StGB"}, "also took the place of: § 46 Abs. 2 StGB"),
        ("add", {"typed": "§ 1 BGB"}, ""),
        ("replace", {"norm": "§ 263 StGB", "typed": "§ 263 Abs. 3 StGB"}, ""),
    ],
)
def test_a_change_that_does_more_or_less_than_asked_says_so(editor, decide, tab, action, values, remark):
    page = tab(editor, decide(chain="§ 263 StGB, § 46 Abs. 1 StGB, § 46 Abs. 2 StGB"))
    page.edit(action, **values)
    said = page.page.xpath("string(//*[@id='remarks'])")
    assert remark in said
    assert bool(said) == bool(remark)


def test_a_restored_chain_says_that_it_still_needs_approving(editor, decide, tab):
    page = tab(editor, decide(chain="§ 263 StGB"))
    page.edit("add", typed="§ 1 BGB")
    page.conclude()
    page.reload().edit("restore", review=Review.objects.get(action="printed").pk)
    assert "Not approved" in page.text
    assert "only when you approve it" in page.text


@pytest.fixture
def scored(editor, decide, tab):
    """A page whose suggestion holds §§ 1 to 3, with §§ 4 to 6 as further candidates."""
    page = tab(editor, decide())
    norms = parse_chain("§§ 1, 2, 3, 4, 5, 6 BGB")
    candidates = tuple(map(Candidate, norms, [0.9, 0.45, 0.3, 0.2, 0.02, 0.014]))
    Suggestion.objects.update(norms=norms[:3], candidates=candidates)
    return page.reload()


def test_one_key_drops_the_weak_norms_but_none_that_the_editor_added(scored):
    scored.edit("add", typed="§ 4 BGB")
    assert "Remove 2 weak norms" in scored.text
    scored.edit("drop-weak")
    assert scored.norms == ["§ 1 BGB", "§ 4 BGB"]


def test_no_next_best_norm_stands_at_one_percent(scored):
    assert scored.page.xpath("//*[@id='next-best']/li/@data-norm") == ["§ 4 BGB", "§ 5 BGB"]


def test_evidence_opens_at_the_courts_reasons_and_not_at_a_commentary():
    text = """Tatbestand
Der Kläger beruft sich auf § 548 BGB.
Entscheidungsgründe
Das ist umstritten (vgl. Grüneberg, BGB, 83. Aufl., § 548 Rn. 3).
Der Anspruch ist nach § 548 Abs. 1 BGB verjährt."""
    body = parse_text(text, "decision").body
    reference = next(span for span in body.sentences if "umstritten" in body.text[slice(*span)])
    found = places(parse_chain("§ 548 BGB")[0], body, telling=[reference])
    assert [body.text[place.start : place.end].split()[1] for place in found] == ["Anspruch", "Kläger", "ist"]


def test_a_typed_law_of_the_laender_takes_the_courts_land(editor, decide, tab):
    page = tab(editor, decide(court="VG Köln", chain="§ 113 VwGO"))
    page.edit("add", typed="§ 8 KAG")
    assert page.norms == ["§ 113 VwGO", "§ 8 KAG NW"]


def test_the_page_says_when_a_habit_decided_and_its_norm_is_not_weak(editor, decide, tab, run_jobs):
    for _ in range(5):
        page = tab(editor, decide())
        page.edit("add", typed="§ 54 StGB")
        page.conclude()
    run_jobs()
    page = tab(editor, decide())
    assert "Always add § 54 StGB beside" in page.text
    assert page.page.xpath("//*[@id='chain']/li[not(@class='weak')]/@data-norm").count("§ 54 StGB") == 1
