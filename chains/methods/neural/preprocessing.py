"""The thesis's preprocessing (its section 5.3.1.1), and word vectors in GloVe's format."""

import re
from collections.abc import Collection, Iterator
from itertools import islice
from pathlib import Path

import numpy as np

from corpus.reading.document import FACTS, REASONS, Body, Span
from corpus.text.messages import Message, Refusal
from corpus.text.stopwords import BY_LANGUAGE

MAX_WORDS = 1024
_WORD = re.compile(r"\w+|§")
_LONG_NUMBER = re.compile(r"\d{4}")
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"})


def words(body: Body) -> list[tuple[str, Span]]:
    """The first words of Tatbestand and Gründe, or of a text that has neither, each with its place."""
    return list(islice(_words(body), MAX_WORDS))


def _words(body: Body) -> Iterator[tuple[str, Span]]:
    sections = [(start, end) for name, start, end in body.sections if name in (FACTS, REASONS)]
    for start, end in sections or [(0, len(body.text))]:
        for match in _WORD.finditer(body.text, start, end):
            if match[0].casefold() not in BY_LANGUAGE["de"] and not _LONG_NUMBER.search(match[0]):
                yield _plain(match[0]), Span(*match.span())


def _plain(word: str) -> str:
    return word.lower().translate(_UMLAUTS)


def read_vectors(path: Path, wanted: Collection[str]) -> dict[str, np.ndarray]:
    """A line holds a word and its numbers. Of a word's spellings the first counts, which is the commonest."""
    vectors: dict[str, np.ndarray] = {}
    try:
        with path.expanduser().open(encoding="utf-8-sig") as lines:
            for line in lines:
                spelling, _, numbers = line.partition(" ")
                if (word := _plain(spelling)) in wanted and word not in vectors:
                    vectors[word] = np.array(numbers.split(), np.float32)
    except OSError as error:
        cause = Message("The word vectors cannot be opened: %(reason)s.", {"reason": error.strerror or ""})
        raise Refusal(cause) from error
    except ValueError:
        vectors = {}
    sizes = {len(vector) for vector in vectors.values()}
    if len(sizes) != 1 or 0 in sizes:
        raise Refusal(
            Message(
                "This is no file of German word vectors in GloVe’s format: a word and its numbers a line."
            )
        )
    return vectors
