"""Two fictional families of contracts: a template with blanks each, and the values that fill them."""

# ruff: noqa: E501 (a paragraph is a line)

import re

EMPLOYMENT = """Arbeitsvertrag
Zwischen der Seeblick Hotelbetriebe GmbH, Uferweg 4, 78464 Konstanz (Arbeitgeber) und
[Name], wohnhaft in [Anschrift] (Arbeitnehmer)
wird Folgendes vereinbart:
1. Beginn und Tätigkeit
1.1 Das Arbeitsverhältnis beginnt am [Datum]. Der Arbeitnehmer wird als [Tätigkeit] eingestellt.
1.2 Der Arbeitgeber kann ihm andere zumutbare Aufgaben zuweisen, die seiner Vorbildung entsprechen.
2. Probezeit
Die ersten sechs Monate gelten als Probezeit. Währenddessen kann jede Seite mit einer Frist von zwei Wochen kündigen.
3. Arbeitszeit
3.1 Die regelmäßige Arbeitszeit beträgt [Stunden] Stunden in der Woche.
3.2 Überstunden werden mit einem Zuschlag von 25 % vergütet oder durch Freizeit ausgeglichen.
4. Vergütung
4.1 Der Arbeitnehmer erhält ein monatliches Gehalt von [Gehalt] Euro brutto.
4.2 Das Gehalt wird bis zum dritten Werktag des Folgemonats überwiesen. Für Überstunden gilt Ziffer 3.2.
5. Urlaub
Der Arbeitnehmer hat Anspruch auf [Urlaub] Arbeitstage Urlaub im Kalenderjahr. Nicht genommener Urlaub verfällt am 31. März des Folgejahres.
6. Krankheit
Der Arbeitnehmer muss jede Arbeitsunfähigkeit unverzüglich anzeigen. Die Entgeltfortzahlung richtet sich nach § 3 Abs. 1 EFZG.
7. Nebentätigkeit
Eine Nebentätigkeit ist nur zulässig, wenn
a) sie vorher angezeigt wurde,
b) sie die Arbeitsleistung nicht beeinträchtigt und
c) kein Wettbewerber des Arbeitgebers gefördert wird.
8. Arbeitsmittel
Der Arbeitgeber stellt dem Arbeitnehmer die Dienstkleidung auf seine Kosten zur Verfügung. Der Arbeitnehmer darf sie nicht privat nutzen.
9. Ausschlussfrist
Ansprüche aus dem Arbeitsverhältnis verfallen, wenn sie nicht innerhalb von drei Monaten in Textform geltend gemacht werden.
Konstanz, den [Tag der Unterschrift]
______________________"""

LICENCE = """Softwarelizenzvertrag
Lizenzgeber: Eisvogel Software AG
Lizenznehmer: [Firma]
Kundennummer: [Nummer]
Artikel 1 Gegenstand
Der Lizenzgeber überlässt dem Lizenznehmer das Programm [Programm] zur Nutzung an höchstens [Plätze] Arbeitsplätzen.
Artikel 2 Einsatzzweck
[Beschreibung des Einsatzes]
Artikel 3 Nutzungsrecht
(1) Das Nutzungsrecht ist einfach, zeitlich befristet und nicht übertragbar.
(2) Der Lizenznehmer ist berechtigt, eine Sicherungskopie anzufertigen.
(3) Der Quellcode wird bei einem Notar in Freiburg hinterlegt.
Artikel 4 Entgelt
(1) Die jährliche Gebühr beträgt EUR [Gebühr] zuzüglich Umsatzsteuer.
(2) Die Pflege ist für die ersten zwölf Monate im Preis enthalten.
Artikel 5 Verfügbarkeit
Der Lizenzgeber gewährleistet eine Verfügbarkeit von 99,5 % im Monatsmittel. Es gelten folgende Reaktionszeiten:
Stufe | Reaktion | Behebung
kritisch | 2 Stunden | 8 Stunden
gering | 24 Stunden | 5 Werktage
Artikel 6 Haftung
(1) Der Lizenzgeber haftet für Vorsatz und grobe Fahrlässigkeit unbeschränkt.
(2) Im Übrigen ist seine Haftung auf 2.000.000 EUR begrenzt; Artikel 5 bleibt unberührt.
Artikel 7 Laufzeit
Der Vertrag läuft [Laufzeit] Monate. Er verlängert sich um jeweils ein Jahr, wenn er nicht gekündigt wird.
Artikel 8 Gerichtsstand
Gerichtsstand ist Marburg."""

NAMES = ["Amsel", "Bussard", "Drossel", "Elster", "Fink", "Gimpel", "Habicht", "Kranich", "Lerche", "Meise"]
TOWNS = ["Aurich", "Bamberg", "Celle", "Dessau", "Bad Kreuznach", "Erfurt", "Fulda", "Gera", "Halle", "Jena"]
JOBS = ["Koch", "Portier", "Konditor", "Hausdame", "Leiter des Einkaufs", "Gärtner"]
PURPOSES = [
    "Geplant werden damit die Schichten einer Großbäckerei.",
    "Es verwaltet Leihgaben eines Museums. Auch Restauratoren greifen darauf zu.",
    "Eine Spedition berechnet ihre Touren.",
    "Ausgewertet werden Messreihen aus drei Klärwerken.",
    "Die Chorleitung führt so ihr Notenarchiv.",
    "Vorgesehen ist allein der Unterricht an Berufsschulen.",
    "Tierärzte dokumentieren Impfungen.",
    "Man steuert die Bewässerung von Weinbergen.",
    "Im Hafen dient es der Zuteilung von Liegeplätzen.",
    "Fundsachen lassen sich schneller zuordnen.",
]


def filled(template, values):
    return re.sub(r"\[([^]]+)\]", lambda blank: str(values[blank[1]]), template)


def employment(n, **values):
    """One of the signed ones."""
    usual = {
        "Name": f"{['Anna', 'Bernd', 'Clara', 'Dirk', 'Eva'][n % 5]} {NAMES[n % 10]}",
        "Anschrift": f"{NAMES[(n + 3) % 10]}weg {n + 1}, {70000 + 137 * n} {TOWNS[n % 10]}",
        "Datum": f"1. {['März', 'Mai', 'Oktober'][n % 3]} {2015 + n % 10}",
        "Tätigkeit": JOBS[n % 6],
        "Stunden": [40, 35, 38, 40][n % 4],
        "Gehalt": f"{2 + n % 3}.{100 * (n % 9) + 100}",
        "Urlaub": [28, 30, 26][n % 3],
        "Tag der Unterschrift": f"{n % 28 + 1}.02.{2015 + n % 10}",
    }
    return filled(EMPLOYMENT, usual | values)


def licence(n, **values):
    usual = {
        "Firma": f"{NAMES[n % 10]} GmbH",
        "Nummer": 4000 + 17 * n,
        "Programm": ["Planer", "Archiv", "Kompass", "Lotse", "Zähler"][n % 5],
        "Plätze": [10, 25, 50][n % 3],
        "Beschreibung des Einsatzes": PURPOSES[n % 10],
        "Gebühr": f"{4 + n % 10}.500",
        "Laufzeit": [12, 24, 36][n % 3],
    }
    return filled(LICENCE, usual | values)


def edited(text, *replacements):
    for old, new in zip(replacements[::2], replacements[1::2], strict=True):
        assert old in text, old
        text = text.replace(old, new, 1)
    return text


def between(text, start, end):
    return text[text.index(start) : text.index(end)]


# Drafts for parties, places and purposes that no signed contract has.
HIRE = employment(
    4,
    Name="Frau Dr. Özlem von der Heide",
    Anschrift="Am alten Markt 112a, 01067 Dresden",
    Datum="15.09.2031",
    Tätigkeit="stellvertretende Küchenchefin",
)
DEAL = licence(
    4,
    Firma="Müller und Söhne GmbH & Co. KG",
    Nummer=99001,
    Programm="Fernrohr Plus",
    **{"Beschreibung des Einsatzes": "Sternwarten ordnen damit ihre Aufnahmen."},
)
