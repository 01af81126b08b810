"""How likely a noun is to stand in a decision's editorial title: a logistic regression on corpus counts."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from chains.subjects.nouns import Noun, hashed, nouns_of, stems_of_title
from corpus.reading.document import Body

STARTER = Path(__file__).with_name("starter.npz")
PRIOR_SHARE = 0.03  # of the nouns of a text, those that its title has
PRIOR_WEIGHT = 3  # decisions that this prior counts for
IN_TEXT, IN_BOTH, IN_TITLE = range(3)


@dataclass(frozen=True)
class KeywordModel:
    stems: NDArray[np.uint32]  # (stems,): hashes, sorted
    counts: NDArray[np.uint16]  # (stems, 3): decisions with it in the text, in text and title, in the title
    weights: NDArray[np.float64]  # (features + 1,): the intercept last

    @classmethod
    def fit(cls, decisions: Sequence[tuple[Body, str]], further_titles: Iterable[str]) -> Self:
        from sklearn.linear_model import LogisticRegression

        rows = [(body, nouns_of(body), stems_of_title(title)) for body, title in decisions]
        in_text = Counter(hashed(noun.stem) for _, nouns, _ in rows for noun in nouns)
        in_both = Counter(hashed(n.stem) for _, nouns, title in rows for n in nouns if n.stem in title)
        in_title = Counter(hashed(stem) for title in further_titles for stem in stems_of_title(title))
        stems = sorted({*in_text, *in_title})
        counts = [(in_text[stem], in_both[stem], in_title[stem]) for stem in stems]
        counted = cls(np.array(stems, np.uint32), np.array(counts, np.uint16), np.zeros(0))
        features, labels = [], []
        for body, nouns, title in rows:
            is_in_title = np.array([noun.stem in title for noun in nouns], bool)
            others = counted._counts_of(nouns)  # a decision must not vouch for its own title
            others[:, IN_TEXT] -= 1
            others[:, IN_BOTH] -= is_in_title
            features.append(_features(body, nouns, others))
            labels.append(is_in_title)
        fitted = LogisticRegression(solver="newton-cholesky").fit(np.vstack(features), np.concatenate(labels))
        return cls(counted.stems, counted.counts, np.append(fitted.coef_[0], fitted.intercept_))

    def logits(self, body: Body, nouns: Sequence[Noun]) -> NDArray[np.float64]:
        """(nouns,)"""
        return _features(body, nouns, self._counts_of(nouns)) @ self.weights[:-1] + self.weights[-1]

    def _counts_of(self, nouns: Sequence[Noun]) -> NDArray[np.float64]:
        """(nouns, 3)"""
        wanted = np.array([hashed(noun.stem) for noun in nouns], np.uint32)
        at = np.searchsorted(self.stems, wanted).clip(max=len(self.stems) - 1)
        return self.counts[at] * (self.stems[at] == wanted)[:, None].astype(float)

    def save(self, path: Path) -> None:
        np.savez_compressed(path, **{field.name: getattr(self, field.name) for field in fields(self)})


@cache
def starter() -> KeywordModel:
    with np.load(STARTER) as arrays:
        return KeywordModel(**arrays)


def _features(body: Body, nouns: Sequence[Noun], counts: NDArray[np.float64]) -> NDArray[np.float64]:
    """(nouns, features)"""
    starts = np.array([sentence.start for sentence in body.sentences] or [0])
    owners = np.repeat(np.arange(len(nouns)), [len(noun.places) for noun in nouns])
    places = np.array([start for noun in nouns for start, _ in noun.places], int)
    citing = np.searchsorted(starts, [citation.start for citation in body.citations], "right")
    is_cited = np.isin(np.searchsorted(starts, places, "right"), citing)
    uses = np.bincount(owners, minlength=len(nouns))
    first, last = (np.array([noun.places[at][0] for noun in nouns]) / len(body.text) for at in (0, -1))
    frequency = np.log(uses)
    document_frequency = np.log1p(counts[:, IN_TEXT])
    title_frequency = np.log1p(counts[:, IN_TITLE])
    keyphraseness = np.log(
        (counts[:, IN_BOTH] + PRIOR_SHARE * PRIOR_WEIGHT) / (counts[:, IN_TEXT] + PRIOR_WEIGHT)
    )
    word_length = np.log([len(noun.stem) for noun in nouns])
    return np.column_stack(
        [
            frequency,
            frequency**2,
            np.log1p(np.bincount(owners, is_cited, len(nouns))),
            np.full(len(nouns), np.log(len(body.text))),
            first,
            last,
            document_frequency,
            document_frequency**2,
            title_frequency,
            counts[:, IN_TITLE] == 0,
            keyphraseness,
            word_length,
            frequency * word_length,
            frequency * keyphraseness,
            frequency * document_frequency,
        ]
    )
