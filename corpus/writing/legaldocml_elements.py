"""The namespaces of LegalDocML, and the elements that the federal case-law portal adds to it."""

from corpus.reading.document import SUGGESTED
from corpus.reading.formats.legaldocml_record import JUVER_NAMESPACE
from corpus.writing.elements import Element, add

NAMESPACES = {
    "akn": "http://docs.oasis-open.org/legaldocml/ns/akn/3.0",
    "ris": "http://rechtsinformationen.bund.de/schema/ris/0.1",
    "xsi": "http://www.w3.org/2001/XMLSchema-instance",
    "juver": JUVER_NAMESPACE,
}
AKN, RIS, XSI, JUVER = (f"{{{address}}}" for address in NAMESPACES.values())
# Each of the portal's elements must say in words what it is; most are their own name.
_TERMS = {
    "abkuerzung": "Abkürzung",
    "aktenzeichenListe": "Liste der Aktenzeichen",
    "artDerZitierung": "Art der Zitierung",
    "dokumentarischeKurztexte": "Dokumentarische Kurztexte",
    "referenzArt": "Art der Referenz",
    "referenzNormen": "Norm",
    "referenzRechtsprechung": "Referenz Rechtsprechung",
    "relativerPfad": "Pfad zur Referenz",
    "richtung": "Richtung der Referenzierung",
    "spruchkoerper": "Spruchkörper",
    "vorgehendeEntscheidung": "Vorgehende Entscheidung",
}


def add_ris(parent: Element, name: str, text: str = "", **attributes: str) -> Element:
    return add(parent, RIS + name, text, domainTerm=_TERMS.get(name, name.capitalize()), **attributes)


def described(term: str, is_suggestion: bool = False) -> dict[str, str]:
    """The attributes by which an element of Akoma Ntoso says what it is."""
    return {RIS + "domainTerm": term} | ({RIS + "status": SUGGESTED} if is_suggestion else {})


def add_court(parent: Element, name: str, chamber: str = "", **attributes: str) -> None:
    court = add_ris(parent, "gericht", **attributes)
    court_type, _, seat = name.partition(" ")
    add_ris(court, "gerichtstyp", court_type)
    for tag, value in {"gerichtsort": seat, "spruchkoerper": chamber}.items():
        if value:
            add_ris(court, tag, value)
