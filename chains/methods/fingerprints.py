"""Near-duplicate detection: recognizes a decision in any file format, without keeping its words."""

import heapq
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from hashlib import blake2b
from typing import NamedTuple, Self

from chains.methods.contract import Case
from corpus.text.identity import DecisionId

SENTENCES = 8  # a decision's longest sentences are its least formulaic ones
MIN_SHARED = 6  # of those; the others may be split or hyphenated differently in another format
MAX_DOCUMENT_FREQUENCY = 20  # a sentence of more decisions than this tells none of them apart

_NOT_WORD = re.compile(r"[\W_]+")


class Fingerprint(NamedTuple):
    """Hashes that identify a decision."""

    decision_id: int  # of `DecisionId.key`; 0 where too little is known
    sentences: tuple[int, ...]

    @classmethod
    def of(cls, case: Case) -> Self:
        text = case.body.text
        longest = heapq.nlargest(SENTENCES, case.body.sentences, key=lambda span: span.end - span.start)
        passages = (text[start:end] for start, end in longest)
        key = DecisionId.of(case.court, case.docket, case.date).key
        return cls(
            _hash(key) if key else 0,
            tuple(sorted({_hash(_letters(passage)) for passage in passages if passage.strip()})),
        )


class FingerprintIndex:
    """The decisions that a model has learned from."""

    def __init__(self, fingerprints: Iterable[Fingerprint] = ()) -> None:
        self.fingerprints: list[Fingerprint] = []
        self._by_decision_id: dict[int, int] = {}
        self._by_text: dict[tuple[int, ...], int] = {}
        self._by_sentence: dict[int, list[int]] = defaultdict(list)
        for fingerprint in fingerprints:
            self.add(fingerprint)

    def add(self, fingerprint: Fingerprint) -> None:
        position = len(self.fingerprints)
        self.fingerprints.append(fingerprint)
        if fingerprint.decision_id:
            self._by_decision_id.setdefault(fingerprint.decision_id, position)
        if fingerprint.sentences and self._by_text.setdefault(fingerprint.sentences, position) == position:
            for sentence in fingerprint.sentences:
                self._by_sentence[sentence].append(position)

    def matches(self, fingerprint: Fingerprint) -> set[int]:
        """Positions in `fingerprints` of the same decision, or of a parallel one with the same wording."""
        holders = (self._by_sentence.get(sentence, ()) for sentence in fingerprint.sentences)
        shared = Counter(
            position for held in holders if len(held) <= MAX_DOCUMENT_FREQUENCY for position in held
        )
        exact = self._by_decision_id.get(fingerprint.decision_id), self._by_text.get(fingerprint.sentences)
        return {position for position, count in shared.items() if count >= MIN_SHARED} | {
            position for position in exact if position is not None
        }

    def __contains__(self, case: Case) -> bool:
        return bool(self.fingerprints and self.matches(Fingerprint.of(case)))


def _letters(text: str) -> str:
    return _NOT_WORD.sub("", text).casefold()


def _hash(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=6).digest())
