"""Bytes as text."""

import math

from charset_normalizer import from_bytes

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def encoding_of(data: bytes) -> str | None:
    """None for what is no text. The codec drops a byte-order mark."""
    # By order rather than by the library's ranking, to which a short text full of § looks like a mess.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    encoding = min((reading.encoding for reading in readings), key=_ENCODINGS.index, default=None)
    return "utf_8_sig" if encoding == "utf_8" else encoding
