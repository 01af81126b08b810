"""A record's values, from the many ways in which files state them."""

import re
from collections.abc import Iterable

from corpus.reading.record import EDITORIAL, FINAL, NOT_FINAL, OFFICIAL, Field, FieldValue, Origin
from corpus.text.patterns import one_line

# The fields that files name in their own ways. Title and headnote are metadata.
LABELS = {
    Field.HEADNOTE_KIND: "Art des Leitsatzes",
    Field.FIELDS_OF_LAW: "Sachgebiete",
    Field.KEYWORDS: "Schlagworte",
    Field.PRIOR_INSTANCES: "Vorinstanzen",
    Field.CASES: "Zitierte Entscheidungen",
    Field.REPORTERS: "Fundstellen",
    Field.FINALITY: "Rechtskraft",
}
NONE = "keine"  # how an export says that an editor found no value, where it cannot write an empty list

# The fields that hold one of two values, and the words for these.
CHOICES = {
    Field.HEADNOTE_KIND: {
        **dict.fromkeys([OFFICIAL, "official"], OFFICIAL),
        **dict.fromkeys([EDITORIAL, "nichtamtlich", "editorial"], EDITORIAL),
    },
    Field.FINALITY: {
        **dict.fromkeys([FINAL, "ja", "true", "wahr"], FINAL),
        **dict.fromkeys([NOT_FINAL, "nein", "false", "falsch"], NOT_FINAL),
    },
}
_SUGGESTED = re.compile(r"vorschlag|suggest", re.IGNORECASE)
_NO_VALUE = re.compile(r"[\W_]*|#[A-Z/0]+[!?]?|k\. ?A\.|n/a|(?i:keine(?: Angabe)?)")
_COMMA_BEFORE_A_NAME = re.compile(r"(?<!\d),(?![^()]*\))|, (?=\D)(?![^()]*\))")
_COMMA_BEFORE_A_JOURNAL = re.compile(r"(?<=[\d.]), (?=[A-ZÄÖÜ][^\W\d])| = ")
_SEPARATORS = {
    Field.KEYWORDS: _COMMA_BEFORE_A_NAME,
    Field.REPORTERS: _COMMA_BEFORE_A_JOURNAL,
}


def stated(field: Field, values: Iterable[str], status: str = "") -> dict[Field, FieldValue]:
    """The part of a record that this field is: empty, if the file says nothing of use."""
    cleaned = [text for value in values if not _NO_VALUE.fullmatch(text := one_line(value))]
    if words := CHOICES.get(field):
        meant = {words.get(value.casefold().rstrip("."), "") for value in cleaned} - {""}
        cleaned = list(meant) if len(meant) == 1 else []
    if not cleaned and status != NONE:
        return {}
    origin = Origin.SUGGESTED if marks_suggestion(status) else Origin.PRINTED
    return {field: FieldValue(tuple(dict.fromkeys(cleaned)), origin)}


def marks_suggestion(status: str) -> bool:
    return bool(_SUGGESTED.search(status))


def split_values(field: Field, text: str, at_commas: bool = True) -> list[str]:
    """Values in one piece of text stand on lines, or else between semicolons, or else between commas."""
    if len(lines := text.strip().splitlines()) > 1:
        return [line.strip().removesuffix(";") for line in lines]
    if ";" in text or not at_commas or field not in _SEPARATORS:
        return text.split(";")
    return _SEPARATORS[field].split(text)
