"""The record in a LegalDocML judgment: in the portal's elements, and in Juver's where those do not serve."""

from collections import defaultdict
from collections.abc import Iterator

from corpus.reading.formats.xml import Element, attribute, name_of, text_of
from corpus.reading.record import Field, FieldValue
from corpus.reading.stated import LABELS, stated
from corpus.text.dates import parse_date

JUVER_NAMESPACE = "urn:juver:record:1"
# The `ris:domainTerm` of a keyword or a reference.
TERMS = {
    Field.KEYWORDS: "Schlagwort",
    Field.FIELDS_OF_LAW: "Sachgebiet",
    Field.PRIOR_INSTANCES: "Rechtszug",
    Field.CASES: "Referenz Rechtsprechung",
    Field.REPORTERS: "Fundstelle",
}
_FIELDS = {term: field for field, term in TERMS.items()}


def read_record(judgment: Element) -> dict[Field, FieldValue]:
    values: dict[Field, list[str]] = defaultdict(list)
    statuses: dict[Field, str] = defaultdict(str)
    for element in judgment.iterfind("{*}meta//*"):
        for field, value in _said_by(element):
            values[field].append(value)
            statuses[field] += attribute(element, "status")
    return {
        field: value
        for name, texts in values.items()
        for field, value in stated(name, texts, statuses[name]).items()
    }


def _said_by(element: Element) -> Iterator[tuple[Field, str]]:
    term = attribute(element, "domainterm")
    match name_of(element):
        case "keyword":
            yield _FIELDS.get(term, Field.KEYWORDS), element.get("showAs") or element.get("value", "")
        case "sachgebiet":
            yield Field.FIELDS_OF_LAW, text_of(element)
        case "rechtskraft":
            yield Field.FINALITY, text_of(element)
        case "implicitreference" if term in _FIELDS and element.get("showAs"):
            yield _FIELDS[term], element.get("showAs", "")
        case "implicitreference" | "vorgehendeentscheidungen" | "fundstellen":
            yield from filter(None, map(_reference, element))
        case "field" if JUVER_NAMESPACE in element.tag and element.get("name") in LABELS:
            yield Field(element.get("name", "")), text_of(element)


def _reference(element: Element) -> tuple[Field, str] | None:
    said = {name_of(part): text_of(part) for part in element.iterdescendants()}

    def joined(separator: str, *names: str) -> str:
        return separator.join(filter(None, map(said.get, names)))

    if (name := name_of(element)) == "fundstelle":
        return Field.REPORTERS, joined(" ", "abkuerzung", "zitatstelle")
    is_prior = name == "vorgehendeentscheidung"
    if not (is_prior or (name == "referenzrechtsprechung" and said.get("richtung") == "aktiv")):
        return None  # a later instance, a decision that cites this one, or literature
    said["court"] = joined(" ", "gerichtstyp", "gerichtsort")
    date = parse_date(said.get("entscheidungsdatum", ""))
    said["head"] = joined(", ", "court", "dokumenttyp") + (f" vom {date:%d.%m.%Y}" if date else "")
    return Field.PRIOR_INSTANCES if is_prior else Field.CASES, joined(" – ", "head", "aktenzeichen")
