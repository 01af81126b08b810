"""The names that portals and publishers give to the fields and parts of a decision in XML."""

from collections.abc import Iterator

from corpus.reading.document import DISSENT, FACTS, REASONS, RUBRUM, TENOR
from corpus.reading.formats.xml import Element, name_of, text_of
from corpus.reading.record import Field

FIELDS = {
    tag: field
    for field, tags in {
        "id": "doknr",
        "court": "an gertyp",
        "seat": "gerort",
        "chamber": "spruchkoerper spruchkörper senat kammer",
        "date": "datum entsch-datum entscheidungsdatum",
        "docket": "az aktenzeichen",
        "ecli": "ecli",
        "type": "doktyp typ dokumenttyp entscheidungsart",
        "title": "titel titelzeile",
        "headnote": "leitsatz leitsaetze leitsätze sonstosatz orientierungssatz",
        "chain": "normenkette",
        "norm": "norm",
        Field.HEADNOTE_KIND: "leitsatzart",
        Field.FIELDS_OF_LAW: "sachgebiete sachgebiet rechtsgebiete rechtsgebiet",
        Field.KEYWORDS: "schlagworte schlagwoerter schlagwort stichworte stichwoerter stichwort",
        Field.PRIOR_INSTANCES: "vorinstanzen vorinstanz verfahrensgang",
        Field.CASES: "zitierungen zitierung",
        Field.REPORTERS: "fundstellen fundstelle",
        Field.FINALITY: "rechtskraft",
    }.items()
    for tag in tags.split()
}
# Each with its section, and the heading that the element stands for.
PARTS = {
    "rubrum": (RUBRUM, ""),
    "tenor": (TENOR, TENOR),
    "tatbestand": (FACTS, FACTS),
    "sachverhalt": (FACTS, FACTS),
    "entscheidungsgruende": (REASONS, "Entscheidungsgründe"),
    "entscheidungsgründe": (REASONS, "Entscheidungsgründe"),
    "gruende": (REASONS, REASONS),
    "gründe": (REASONS, REASONS),
    "abwmeinung": (DISSENT, DISSENT),
    "sonstlt": (REASONS, ""),
    "abschnitt": ("", ""),
}


def is_known(element: Element) -> bool:
    return (name := name_of(element)) in FIELDS or name in PARTS


def known_in(element: Element) -> Iterator[Element]:
    """The outermost known elements. A NORM or DATUM within the text marks a citation and is no field."""
    for child in element:
        if is_known(child) or (name_of(child) == "gericht" and not len(child)):
            yield child
        else:
            yield from known_in(child)


def unknown_in(element: Element) -> Iterator[Element]:
    """The outermost elements in which nothing is known."""
    for child in element:
        if not is_known(child):
            yield from [child] if next(known_in(child), None) is None else unknown_in(child)


def is_whole(element: Element) -> bool:
    """Whether the element says which decision it is, and has a part of its text."""
    if name_of(element) == "akomantoso":
        return True
    names = {name_of(found) for found in known_in(element)}
    is_named = any(FIELDS.get(name) in ("court", "docket", "date") for name in names)
    return is_named and not names.isdisjoint(PARTS)


def docket_in(element: Element) -> str:
    return next((text_of(found) for found in known_in(element) if FIELDS.get(name_of(found)) == "docket"), "")
