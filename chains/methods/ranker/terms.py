"""Words as numbers. Stems are hashed, so a model needs no vocabulary and holds no text."""

import re
import zlib
from collections.abc import Iterable, Iterator

import numpy as np

from chains.methods.ranker.arrays import Array
from corpus.text.dockets import docket_key, dockets_in
from corpus.text.stemming import stem

TERMS = 1 << 20
WORD = re.compile(r"[^\W\d_]{2,}")
MAX_CACHED_TOKENS = 1 << 18
TERM_BYTES = 4

SHINGLE_WORDS = 4
SHINGLE_SAMPLING = 4  # one shingle in so many is kept, chosen by its hash
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


class _TokenCache(dict[str, bytes]):
    """The terms in each run of characters between spaces. Splitting there is far quicker than `WORD`."""

    def __missing__(self, token: str) -> bytes:
        if len(self) >= MAX_CACHED_TOKENS:
            self.clear()
        terms = (zlib.crc32(stem(word).encode()) % TERMS for word in WORD.findall(token))
        self[token] = packed = b"".join(term.to_bytes(TERM_BYTES, "little") for term in terms)
        return packed


_packed_terms = _TokenCache().__getitem__


def terms_of(text: str) -> Array:
    return terms_of_each([text])[0]


def terms_of_each(texts: Iterable[str]) -> tuple[Array, Array]:
    """The terms of all the texts in a row, and how many each text has."""
    packed = [b"".join(map(_packed_terms, text.split())) for text in texts]
    return np.frombuffer(b"".join(packed), "<i4"), np.fromiter(map(len, packed), int) // TERM_BYTES


def shingles_of(terms: Array) -> tuple[Array, Array]:
    """A sample of the runs of a few terms: where each begins, and its hash below `TERMS`."""
    count = max(len(terms) - SHINGLE_WORDS + 1, 0)
    hashes, wide = np.zeros(count, np.uint64), terms.astype(np.uint64)
    for offset in range(SHINGLE_WORDS):
        hashes = (hashes + wide[offset : offset + count]) * _MULTIPLIER
    shingles = (hashes >> np.uint64(32)).astype(np.int64) % (TERMS * SHINGLE_SAMPLING)
    starts = (shingles < TERMS).nonzero()[0]
    return starts, shingles[starts]


def docket_hashes(text: str) -> Iterator[tuple[int, int]]:
    """The offset and a hash of each docket number."""
    for offset, docket in dockets_in(text):
        yield offset, zlib.crc32(docket_key(docket).encode())
