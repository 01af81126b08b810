"""Whole drafts with one edit, against their template and against signed contracts."""

import re
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus.deviations.checking.check import compare
from corpus.deviations.checking.redline import as_text, redline_of
from corpus.deviations.checking.standard import Family
from tests.corpus.deviations.checking.standards import body, material, raised, standard_of
from tests.corpus.deviations.families import (
    DEAL,
    EMPLOYMENT,
    HIRE,
    LICENCE,
    between,
    edited,
    employment,
    licence,
)

TRIAL = between(HIRE, "2. Probezeit", "3. Arbeitszeit")
FEE = between(DEAL, "Artikel 4", "Artikel 5 V")
PENALTY = "Artikel 9 Vertragsstrafe\nJeder Verstoß kostet 5.000 Euro."

MATERIAL = [
    (HIRE, "nicht privat", "privat", "negation"),
    (HIRE, "kein Wettbewerber", "ein Wettbewerber", "negation"),
    (HIRE, "Arbeitnehmer muss", "Arbeitnehmer soll", "modal"),
    (HIRE, "darf sie nicht", "kann sie nicht", "modal"),
    (HIRE, "brutto", "netto", "opposite"),
    (HIRE, "Arbeitnehmer muss", "Arbeitnehmer müsste", None),
    (HIRE, "vergütet oder", "vergütet und", "opposite"),
    (HIRE, "zwei Wochen", "zwei Tagen", "deadline"),
    (HIRE, "drei Monaten", "90 Tagen", "deadline"),
    (HIRE, "31. März", "31. Mai", "deadline"),
    (HIRE, "dritten Werktag", "zehnten Werktag", "deadline"),
    (HIRE, "25 %", "2,5 %", "number"),
    (HIRE, "§ 3 Abs. 1 EFZG", "§ 3 Abs. 3 EFZG", None),
    (HIRE, "Ziffer 3.2", "Ziffer 3.1", "cross-reference"),
    (HIRE, "in Textform", "schriftlich", "qualifier"),
    (HIRE, "zumutbare ", "", "words"),
    (HIRE, "auf seine Kosten", "auf dessen Kosten", None),
    (HIRE, "Der Arbeitgeber stellt dem", "Dem Arbeitgeber stellt der", None),
    (HIRE, "Probezeit. W", "Probezeit, sofern sie nicht verlängert wird. W", "proviso"),
    (HIRE, "Küchenchefin", "Küchenchefin und nur bei Bedarf", None),
    (HIRE, "a) sie vorher angezeigt wurde,\n", "", "sentence-dropped"),
    (HIRE, "nutzen.", "nutzen. Die Reinigung zahlt er selbst.", "sentence-added"),
    (HIRE, "vereinbart:", "vereinbart:\nFrühere Zusagen entfallen.", "sentence-added"),
    (HIRE, "Seeblick Hotelbetriebe GmbH", "Seeblick Personaldienste GmbH", "term"),
    (HIRE, "9. Ausschlussfrist", "9. Verjährung", "term"),
    (HIRE, TRIAL, "", "clause-dropped"),
    (HIRE, between(HIRE, "1. Beginn", "2. Probezeit"), "", "clause-dropped"),
    (DEAL, "Marburg", "Warburg", "term"),
    (DEAL, "Freiburg", "Freiberg", "term"),
    (DEAL, "Eisvogel Software AG", "Eisvogel Software UG", None),
    (DEAL, "Der Lizenzgeber haftet", "Der Lizenznehmer haftet", "opposite"),
    (DEAL, "zeitlich befristet", "zeitlich unbefristet", "opposite"),
    (DEAL, "99,5 %", "95,9 %", "number"),
    (DEAL, "2.000.000 EUR", "2.000.000 USD", "number"),
    (DEAL, "2.000.000 EUR", "2.000,00 EUR", "number"),
    (DEAL, "| 8 Stunden", "| 80 Stunden", "deadline"),
    (DEAL, "gering | 24 Stunden | 5 Werktage\n", "", "sentence-dropped"),
    (DEAL, "an höchstens", "an mindestens", "opposite"),
    (DEAL, "8.500 zuzüglich", "8.500 je Arbeitsplatz zuzüglich", "words"),
    (DEAL, "Monatsmittel", "Jahresmittel", "term"),
    (
        DEAL,
        "Die Pflege ist für die ersten zwölf Monate im Preis enthalten.",
        "Wartung kostet extra.",
        "sentence-replaced",
    ),
    (DEAL, "\nArtikel 8 Gerichtsstand\nGerichtsstand ist Marburg.", "", "clause-dropped"),
    (DEAL, "Marburg.", f"Marburg.\n{PENALTY}", "clause-added"),
    (DEAL, "Artikel 1 G", f"{PENALTY}\nArtikel 1 G", "clause-added"),
]
HARMLESS = [
    (HIRE,),
    (DEAL,),
    (HIRE, "zwei Wochen", "14 Tagen"),
    (HIRE, "sechs Monate", "sechs (6) Monate"),
    (HIRE, "dritten Werktag", "3. Werktag"),
    (DEAL, "zwölf Monate", "12 Monate", "24 Monate", "24 (vierundzwanzig) Monate"),
    (HIRE, "25 %", "fünfundzwanzig Prozent"),
    (HIRE, "innerhalb von drei", "binnen drei"),
    (HIRE, "Arbeitgeber kann ihm", "Arbeitgeber darf ihm"),
    (
        HIRE,
        "muss jede Arbeitsunfähigkeit unverzüglich anzeigen",
        "hat jede Arbeitsunfähigkeit unverzüglich anzuzeigen",
    ),
    (HIRE, "Der Arbeitnehmer erhält", "Die Arbeitnehmerin erhält"),
    (HIRE, "Der Arbeitnehmer hat", "Der/die Arbeitnehmer*in hat"),
    (HIRE, "Folgejahres", "Folgejahrs"),
    (HIRE, "regelmäßige", "regelmässige"),
    (HIRE, "Ziffer 3.2", "Ziff. 3.2"),
    (HIRE, "Abs. 1 EFZG", "Absatz 1 EFZG"),
    (HIRE, "Arbeitsverhältnis verfallen", "Arbeitsverhätlnis verfallen"),
    (HIRE, "Vorbildung", "Vorbildnng"),
    (HIRE, "drei Monaten", "einem Vierteljahr"),
    (HIRE, "des Arbeitgebers", "des Arbeitgeber*ins"),
    (HIRE, "30 Arbeitstage", "30 Arbcitstage"),
    (HIRE, "7. Nebentätigkeit", "7. Nebentätigekit"),
    (HIRE, "sechs Monate gelten", "ein halbes Jahr gelten"),
    (HIRE, "unverzüglich", "unverzüglieh"),
    (HIRE, "Probezeit. Währenddessen", "Probezeit; währenddessen"),
    (HIRE, "wenn\na) sie", "wenn a) sie", "\nb) ", " b) ", "\nc) ", " c) "),
    (HIRE, "a) sie", "- sie", "b) sie", "- sie", "c) kein", "- kein"),
    (
        HIRE,
        TRIAL,
        "",
        "3. Arbeitszeit\n3.1",
        "2. Arbeitszeit\n2.1",
        "3.2 Ü",
        "2.2 Ü",
        "Ziffer 3.2",
        "Ziffer 2.2",
        "4. Verg",
        TRIAL.replace("2.", "3.") + "4. Verg",
    ),
    (DEAL, "2.000.000 EUR", "2 Mio. €"),
    (DEAL, "2.000.000 EUR", "EUR 2.000.000,00"),
    (DEAL, "EUR 8.500", "8.500,- Euro"),
    (DEAL, "zwölf Monate", "12 Monate"),
    (DEAL, "24 Monate", "zwei Jahre"),
    (DEAL, "zuzüglich Umsatzsteuer", "zzgl. USt."),
    (DEAL, "ist berechtigt, eine Sicherungskopie anzufertigen", "darf eine Sicherungskopie anfertigen"),
    (DEAL, "Quellcode", "Quell-Code"),
    (DEAL, "begrenzt; Artikel", "begrenzt. Artikel"),
    (DEAL, "Artikel 6 Haftung", "ARTIKEL 6 HAFTUNG"),
    (DEAL, "Artikel 7 Laufzeit", "§ 7\nLaufzeit"),
]


@pytest.fixture(params=["template", "signed"])
def check(request, signed, template_for):
    if request.param == "template":
        return lambda draft: compare(body(draft), template_for(draft))
    return lambda draft: signed.check(body(draft), "contract")


@pytest.mark.parametrize(
    ("draft", "old", "new", "reason"), MATERIAL, ids=[f"{e[1][:20]}>{e[2][:20]}" for e in MATERIAL]
)
def test_a_change_of_meaning_is_one_material_finding(check, draft, old, new, reason):
    text = edited(draft, old, new)
    [found] = material(check(text))
    assert found.reason == (reason or found.reason)
    assert body(text).text[found.start : found.end] == found.text


@pytest.mark.parametrize("edit", HARMLESS, ids=lambda edit: "".join(edit[2:3])[:30])
def test_a_change_of_form_is_none(check, edit):
    assert [as_text(redline_of(found)) for found in material(check(edited(*edit)))] == []


@pytest.mark.parametrize("draft", [HIRE, DEAL], ids=["employment", "licence"])
@pytest.mark.parametrize("width", [60, 78])
def test_wrapped_lines_change_nothing(check, draft, width):
    assert material(check("\n".join(textwrap.fill(line, width) for line in draft.split("\n")))) == []


def test_a_moved_clause_is_one_minor_finding(check):
    checked = check(f"{edited(DEAL, FEE, '')}\n{FEE}")
    assert material(checked) == []
    [moved] = [found for found in checked.deviations if found.kind == "reordered"]
    assert (moved.reason, moved.text[:7]) == ("clause-moved", "Entgelt")


WORDS = list(re.finditer(r"(?<= )[a-zäöüA-Z]{4,}(?= )", employment(4)))


@given(st.sampled_from(WORDS), st.sampled_from(["{} ausnahmsweise", "gegebenenfalls", "nie {}"]))
def test_no_word_is_added_or_replaced_unseen(signed, template_for, word, change):
    text = word.string[: word.start()] + change.format(word[0]) + word.string[word.end() :]
    assert raised(signed, text)
    assert material(compare(body(text), template_for(text)))


@pytest.mark.parametrize(
    ("draft", "shown"),
    [
        (employment(4, Gehalt="950"), "from 2.100 Euro to 4.900 Euro"),
        (employment(4, Stunden=48), "from 35 Stunden to 40 Stunden"),
        (licence(4, Plätze=5), "from 10 to 50"),
        (edited(licence(4), "24 Monate", "fünf Jahre"), "from 12 Monate to 36 Monate"),
    ],
    ids=["salary", "hours", "seats", "term"],
)
def test_a_value_outside_the_signed_range_is_material_and_the_range_is_shown(signed, draft, shown):
    [found] = raised(signed, draft)
    assert found.reason == "range"
    assert shown in str(found.evidence[0])


def test_a_value_within_the_range_is_usual(signed):
    assert raised(signed, employment(4, Gehalt="3.333", Stunden="37,5", Urlaub=27)) == []


def test_a_signed_contract_is_not_raised_for_being_the_cheapest_but_for_being_far_off():
    standard = standard_of([*map(licence, range(9)), licence(9, Gebühr="100.000")])
    assert raised(standard, licence(0), own=[1]) == []
    assert [found.reason for found in raised(standard, licence(9, Gebühr="100.000"), own=[10])] == ["range"]


def test_a_blank_left_unfilled_is_raised_but_a_line_to_sign_on_is_not(check):
    [found] = material(check(edited(HIRE, "3.500 Euro", "[Gehalt] Euro")))
    assert found.reason == "unfilled"
    assert [found.reason for found in material(check(edited(DEAL, "24 Monate", "____ Monate")))] == [
        "unfilled"
    ]


def test_a_form_with_no_blank_filled_has_them_all_pointed_out(template_for):
    checked = compare(body(LICENCE), template_for(LICENCE))
    assert material(checked) == []
    assert [found.reason for found in checked.deviations if found.is_shown] == ["unfilled"] * 6


def test_a_draft_is_judged_by_its_own_family_whose_usual_clauses_are_listed(signed):
    summary = signed.check(body(edited(DEAL, FEE, "")), "contract").summary
    assert (summary.name, summary.documents, len(summary.checklist)) == ("Softwarelizenzvertrag", 10, 8)
    assert [(item.heading, item.documents) for item in summary.checklist if item.start < 0] == [
        ("Entgelt", 10)
    ]


def test_a_long_annex_does_not_hide_a_contracts_family(signed):
    annex = "\n".join(
        f"Geliefert wird Bauteil{'abcdefghijklmnopqrstuvwxyz'[n % 26] * (1 + n // 26)}t." for n in range(600)
    )
    found = raised(signed, f"{edited(DEAL, 'Marburg', 'Warburg')}\nAnlage 1 Stückliste\n{annex}")
    assert [each.reason for each in found] == ["term", "clause-added"]


def test_what_was_not_compared_gives_no_all_clear(signed):
    def summary(text):
        return signed.check(body(text), "contract").summary

    assert summary(HIRE).limit is None
    assert "own way" in str(summary(DEAL).limit)
    assert (
        summary("§ 1 Pacht\nVerpachtet wird eine Streuobstwiese.\n§ 2 Zins\nEr ist zu Martini fällig.").scope
        == "nothing"
    )
    extract = signed.check(body(TRIAL.partition("\n")[2]), "contract")
    assert (extract.summary.scope, material(extract)) == ("extract", [])


def test_the_standard_that_is_shown_names_no_other_party(signed):
    [found] = raised(signed, edited(HIRE, "(Arbeitnehmer)", "(freier Mitarbeiter)"))
    assert not re.search(r"\d|Amsel|Anna|Aurich", found.standard), found.standard


def test_the_evidence_counts_only_documents_that_say_it():
    shorter = [edited(employment(n), "drei Monaten", "zwei Monaten") for n in range(4)]
    longer = [edited(employment(n), "nicht privat", "nicht außerhalb des Hauses") for n in range(4, 10)]
    standard = standard_of([*shorter, *longer, *map(employment, range(10, 51))])
    [found] = raised(standard, edited(HIRE, "drei Monaten", "sechs Monaten"))
    assert str(found.evidence[0]) == "47 of 51 documents say “drei Monaten”."
    [found] = raised(standard, edited(HIRE, "nicht privat", "privat"))
    assert str(found.evidence[0]) == "51 of 51 documents say “nicht”."


def test_a_document_does_not_vouch_for_its_own_wording():
    lax = [edited(employment(n), "nicht privat", "privat") for n in (0, 1)]
    standard = standard_of([*lax, *map(employment, range(2, 8))])
    [variant] = [d for d in standard.check(body(lax[0]), "contract").deviations if "privat" in d.text]
    assert (variant.reason, str(variant.evidence[0])) == ("variant", "2 of 8 documents say the same.")
    [found] = raised(standard, lax[0], own=[1])
    assert str(found.evidence[0]) == "6 of 7 documents say “nicht”."


def test_with_a_template_the_signed_contracts_still_judge_its_blanks():
    standard = standard_of(
        map(employment, range(10)), templates=[Family.prescribed("Muster", body(EMPLOYMENT))]
    )
    found = raised(standard, edited(employment(4, Gehalt="950"), "25 %", "10 %"))
    assert [(each.reason, each.basis) for each in found] == [("number", "template"), ("range", "documents")]


def test_an_amount_is_one_word_in_the_redline(signed):
    [found] = raised(signed, edited(DEAL, "2.000.000", "50.000"))
    assert "auf [-2.000.000-] {+50.000+} EUR" in as_text(redline_of(found))
