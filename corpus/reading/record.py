"""A decision's record besides its chain: what readers give and writers take.

Every field holds a tuple of strings. A decision is written as `CaseReference.text`, or as the file has it,
and `parse_reference` takes either apart. Title and headnote travel in `Metadata`.
"""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple


class Field(StrEnum):
    """The values are stored, and are the names in JSON."""

    TITLE = "title"
    HEADNOTE = "headnote"  # one value a paragraph
    HEADNOTE_KIND = "headnote_kind"  # OFFICIAL or EDITORIAL
    FIELDS_OF_LAW = "fields_of_law"
    KEYWORDS = "keywords"
    PRIOR_INSTANCES = "prior_instances"
    CASES = "cases"  # the cited decisions
    REPORTERS = "reporters"  # where this decision is printed: "BGHZ 212, 207"
    FINALITY = "finality"  # FINAL or NOT_FINAL


OFFICIAL, EDITORIAL = "amtlich", "redaktionell"
FINAL, NOT_FINAL = "rechtskräftig", "nicht rechtskräftig"


class Origin(StrEnum):
    SUGGESTED = "suggested"  # to be marked so wherever it shows
    PRINTED = "printed"  # the file came with it
    APPROVED = "approved"


class FieldValue(NamedTuple):
    """Approved without values means that an editor found none."""

    values: tuple[str, ...]
    origin: Origin = Origin.PRINTED

    @property
    def is_suggestion(self) -> bool:
        return self.origin is Origin.SUGGESTED


Record = Mapping[Field, FieldValue]  # without the fields of which nothing is known
