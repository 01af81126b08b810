"""Words as numbers. Stems are hashed, so a model needs no vocabulary and holds no text."""

import re
import zlib
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from chains.methods.ranker.arrays import Array
from corpus.text.dockets import docket_key, dockets_in
from corpus.text.stemming import stem

TERMS = 1 << 20
WORD = re.compile(r"[^\W\d_]{2,}")


@lru_cache(maxsize=1 << 17)
def term(word: str) -> int:
    return zlib.crc32(stem(word).encode()) % TERMS


def terms_of(text: str) -> Array:
    return np.fromiter(map(term, WORD.findall(text)), np.int32)


def docket_hashes(text: str) -> Iterator[tuple[int, int]]:
    """The offset and a hash of each docket number."""
    for offset, docket in dockets_in(text):
        yield offset, zlib.crc32(docket_key(docket).encode())
