"""Changes of meaning that look like layout, inflection or a filled blank."""

import pytest

from corpus.deviations.checking.check import compare
from corpus.deviations.checking.standard import Family
from corpus.reading.parse import parse
from corpus.reading.sources import Source
from tests.corpus.deviations.checking.standards import body, material, raised, standard_of
from tests.corpus.deviations.families import DEAL, EMPLOYMENT, HIRE, edited, employment

UPKEEP = "(2) Die Pflege ist für die ersten zwölf Monate im Preis enthalten.\n"


def changes(standard, draft):
    bodies = (
        body(f"§ 1 Haus\nEs wird vermietet.\n{s}\n§ 2 Garten\nEr gehört dazu.") for s in (draft, standard)
    )
    return material(compare(next(bodies), Family.prescribed("Muster", next(bodies))))


@pytest.mark.parametrize(
    ("sentence", "old", "new"),
    [
        ("Der Käufer verpflichtet sich, nicht zu liefern.", ", nicht", " nicht,"),
        ("Der Mieter darf nicht rauchen.", "nicht", "(nicht)"),
        (
            "Es gilt ein Zuschlag (nur für Händler) und ein Rabatt.",
            "(nur für Händler) und ein Rabatt",
            "nur für Händler (und ein Rabatt)",
        ),
        ("Der Preis ist Menge * Faktor.", "*", "/"),
        ("Gezahlt wird, solange Umsatz < Ziel ist.", "<", ">"),
        ("Gekühlt wird auf 5 Grad.", "5", "–5"),
        ("Geliefert werden 50 Tonnen.", "50", "~50"),
        ("Es gelten § 536 und § 543 BGB.", "und", "oder"),
        ("Es gilt § 536 Abs. 1 BGB.", "BGB", "analog BGB"),
        ("Es gilt die kurze Frist.", "kurze", "kürzere"),
        ("Der Verkäufer gewährt Rabatt.", "gewährt", "gewährte"),
        (
            "Der Mieter muss nur die Heizung im Winter warten.",
            "muss nur die Heizung im",
            "ist verpflichtet, die Heizung nur im",
        ),
        ("Die Miete kann gemindert werden.", "Die Miete kann", "Der Mieter darf"),
    ],
)
def test_the_same_words_with_another_meaning_are_raised(sentence, old, new):
    assert len(changes(sentence, edited(sentence, old, new))) == 1


@pytest.mark.parametrize(
    ("sentence", "old", "new"),
    [
        ("Der Zins (ohne Nebenkosten) ist fest.", "(ohne Nebenkosten)", "– ohne Nebenkosten –"),
        ("Er zahlt, nicht aber der Bürge.", ",", ""),
        ("Geliefert wird nach Halle/Saale.", "/", " / "),
        ("Es gelten unsere Preise.", "unsere", "unseren"),
        ("Vermieter ist [Firma] allein.", "[Firma]", "Amsel Gesellschaft mit beschränkter Haftung"),
    ],
)
def test_their_harmless_neighbours_are_not(sentence, old, new):
    assert changes(sentence, edited(sentence, old, new)) == []


@pytest.mark.parametrize(
    "edit",
    [
        (DEAL, "6 Haftung\n", "6 Haftung\nGilt nur für Verbraucher\n"),
        (DEAL, "6 Haftung\n", "6 Haftung\nFreistellung durch den Lizenznehmer\n"),
        (DEAL, UPKEEP, "", "Artikel 8", f"{UPKEEP}Artikel 8"),
        (DEAL, UPKEEP, "", "5 Verfügbarkeit\n", f"5 Verfügbarkeit\n{UPKEEP}"),
        (DEAL, "Fernrohr Plus", "Fernrohr mit dem Recht zur Weitergabe"),
        (DEAL, "Fernrohr Plus", "FERNROHR OHNE PFLEGE"),
        (HIRE, "stellvertretende Küchenchefin", "Koch auf Abruf"),
    ],
    ids=lambda edit: edit[-1][:30],
)
def test_a_heading_a_move_or_a_blank_hides_no_rule(signed, template_for, edit):
    draft = edited(*edit)
    assert len(raised(signed, draft)) == len(material(compare(body(draft), template_for(draft)))) == 1


@pytest.mark.parametrize(("one", "other"), [("1,25 %", "12,5 %"), ("<25 %", ">25 %")])
def test_accepting_a_value_accepts_none_with_the_same_digits(signed, one, other):
    [first], [second] = (raised(signed, edited(HIRE, "25 %", value)) for value in (one, other))
    assert first.wording != second.wording


def test_accepting_a_wording_does_not_accept_a_value_outside_the_range_beside_it():
    standard = standard_of(
        map(employment, range(10)), templates=[Family.prescribed("Muster", body(EMPLOYMENT))]
    )
    [usual], [low] = (
        raised(standard, edited(employment(4, Gehalt=pay), "brutto", "netto")) for pay in ("3.100", "950")
    )
    assert usual.wording != low.wording
    assert "range" in [rating.reason for rating in low.ratings]


def test_free_text_in_a_house_clause_gives_no_all_clear():
    first, last = (
        "Der Arbeitnehmer bewahrt über alle Geheimnisse Stillschweigen.",
        "Unterlagen gibt er am Ende zurück.",
    )
    standard = standard_of(map(employment, range(8)), [f"{first}\n[Ausnahmen]\n{last}"])
    clause = f"9. Verschwiegenheit\n{first}\nRezepte darf er verkaufen.\n{last}\n10. Ausschlussfrist"
    checked = standard.check(body(edited(HIRE, "9. Ausschlussfrist", clause)), "contract")
    assert "own way" in str(checked.summary.limit)


def test_paragraph_marks_inside_sentences_change_nothing():
    def read(text):
        page = "".join(f"<p>{line}</p>" for line in text.split("\n"))
        return parse(Source("vertrag.html", f'<meta charset="utf-8">{page}'.encode()))[0].body

    wrapped = (
        "Wir prüfen das Guthaben der Karte und ziehen\ndieses am Ende von der offenen Summe ab.\n"
        "Die Frist dafür beträgt 2\nJahre ab der Ausgabe.\n"
        "Wir ziehen diesen Rabatt am\nEnde von der offenen Summe ab."
    )
    template = wrapped.replace("\n", " ")
    assert material(compare(read(wrapped), Family.prescribed("Muster", read(template)))) == []
