"""The columns of a list that hold a decision's record."""

import re

from corpus.reading.document import SUGGESTED
from corpus.reading.record import Field, FieldValue
from corpus.reading.stated import LABELS, NONE, split_values, stated
from corpus.text.patterns import one_line

COLUMN_NAMES = {Field.TITLE: "Titel", Field.HEADNOTE: "Leitsatz", **LABELS}
# In small letters and without spaces.
HEADINGS = {
    heading: field
    for field, others in {
        Field.TITLE: "titelzeile",
        Field.HEADNOTE: "leitsätze",
        Field.HEADNOTE_KIND: "leitsatzart",
        Field.FIELDS_OF_LAW: "sachgebiet rechtsgebiet rechtsgebiete",
        Field.KEYWORDS: "schlagwort schlagwörter stichwort stichworte stichwörter",
        Field.PRIOR_INSTANCES: "vorinstanz",
        Field.CASES: "zitierungen",
        Field.REPORTERS: "fundstelle",
        Field.FINALITY: "rechtskräftig",
    }.items()
    for heading in (COLUMN_NAMES[field].replace(" ", "").lower(), field.replace("_", ""), *others.split())
}
_MARK = re.compile(rf"\W*{SUGGESTED}", re.IGNORECASE)


def read_record(cells: dict[str, list[str]], is_export: bool) -> dict[Field, FieldValue]:
    """From the filled cells of each column. One that begins with the mark of a suggestion is passed over."""
    record: dict[Field, FieldValue] = {}
    for field in COLUMN_NAMES:
        texts = [text for text in cells.get(field, ()) if not _MARK.match(text)]
        if field in LABELS:
            values = [value for text in texts for value in split_values(field, text, at_commas=not is_export)]
            record |= stated(field, values, NONE if texts == [NONE] else "")
        elif stated(field, texts[:1]):
            lines = [one_line(texts[0])] if field == Field.TITLE else "\n".join(texts).splitlines()
            record[field] = FieldValue(tuple(lines))
    return record
