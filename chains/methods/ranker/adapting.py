"""Local training: every example becomes a precedent, and the starter's errors on them a correction."""

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from chains.methods.contract import Example
from chains.methods.ranker import nodes
from chains.methods.ranker.correction import Lesson
from chains.methods.ranker.judge import Judge
from chains.methods.ranker.looks import Look, look_at_parts
from chains.methods.ranker.precedents import Precedent, Precedents
from chains.methods.ranker.reader import Reader
from chains.methods.ranker.study import Study, precedent_of
from corpus.norms.norm import Norm
from corpus.text.progress import Progress

LESSONS = 700  # decisions that the correction is fitted to; more hardly change it
FOLDS = 4


class _Review(NamedTuple):
    """Ordered by worth: those that an editor corrected, then the latest."""

    corrected: bool
    position: int
    key: int
    study: Study
    chain: tuple[Norm, ...]
    rejected: tuple[Norm, ...]

    def lesson(self, look: Look) -> Lesson:
        right = look.among(nodes.nodes_of(self.chain))
        return Lesson(look, right, look.among(nodes.nodes_of(self.rejected)) & ~right)


def adapted(
    reader: Reader, known: Precedents, judge: Judge, examples: Sequence[Example], progress: Progress
) -> tuple[Precedents, Judge]:
    steps = len(examples) + min(len(examples), LESSONS)
    reviews: list[_Review] = []

    def read() -> Iterator[Precedent]:
        for position, example in enumerate(examples):
            progress(position, steps)
            study = reader.study(example.case) if example.case.body.text else None
            if study and not _learned(example, study, known):
                review = _Review(
                    bool(example.rejected), position, example.key, study, example.chain, example.rejected
                )
                (heapq.heappush if len(reviews) < LESSONS else heapq.heappushpop)(reviews, review)
            yield precedent_of(example, study, reader.vocabulary)

    precedents = known.extended(read())
    kept = set(precedents.facts["key"].tolist())
    reviews = sorted(review for review in reviews if review.key in kept)
    sections, parts = [], []
    for done, (review, others) in enumerate(_held_out(reviews, precedents), steps - len(reviews)):
        progress(done, steps)
        inquiry = reader.inquire(review.study, others)
        if inquiry.candidates:
            sections.append(review.lesson(judge.shortlist(inquiry)))
        if norms := nodes.divisible(review.chain):
            parts.append(review.lesson(look_at_parts(inquiry, norms)))
    judge = replace(judge, sections=judge.sections.taught(sections), parts=judge.parts.taught(parts))
    progress(steps, steps)
    return precedents, judge


def _learned(example: Example, study: Study, known: Precedents) -> bool:
    """Whether the starter's networks were fitted to this decision and chain, and so err too little on it."""
    chain = set(nodes.nodes_of(example.chain))
    rows = known.own_rows(study.digest.mark)
    return not example.rejected and any(known.has_text[row] and known.chain(row) == chain for row in rows)


def _held_out(reviews: list[_Review], precedents: Precedents) -> Iterator[tuple[_Review, Precedents]]:
    """By folds, not one by one: counts that lack nothing but the decision itself give its chain away."""
    for fold in filter(None, (reviews[first::FOLDS] for first in range(FOLDS))):
        others = precedents.only(~np.isin(precedents.facts["key"], [review.key for review in fold]))
        yield from ((review, others) for review in fold)
