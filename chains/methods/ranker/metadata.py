"""What the index keeps of a decision beside its norms and terms: one record of numbers."""

import zlib

import numpy as np

from chains.methods.contract import Case
from chains.methods.fingerprints import SENTENCES, Fingerprint
from chains.methods.habits.fields import field_of
from chains.methods.ranker.arrays import Array
from chains.methods.ranker.terms import docket_hashes

NO_KEY = -1  # of a decision behind the starter model, which no installation has stored
METADATA = np.dtype(
    [
        ("key", "i8"),
        ("docket", "u4"),
        ("chamber", "u4"),
        ("court", "u4"),
        ("field", "u4"),
        ("year", "i2"),
        ("decision_id", "i8"),
        ("sentences", "i8", SENTENCES),
    ]
)


def metadata_of(case: Case, fingerprint: Fingerprint) -> Array:
    """One METADATA record. Names are hashed, an unknown one to 0; a court is taken without its seat."""
    field_name = field_of(case.court, case.docket)
    names = (f"{case.court} {case.chamber} {field_name}", case.court.partition(" ")[0], field_name)
    chamber, court, field = (zlib.crc32(name.encode()) for name in names)
    year = case.date.year if case.date else 0
    docket = next((number for _, number in docket_hashes(case.docket)), 0)
    sentences = (*fingerprint.sentences, *[0] * (SENTENCES - len(fingerprint.sentences)))
    return np.array(
        (NO_KEY, docket, chamber, court, field, year, fingerprint.decision_id, sentences), METADATA
    )
