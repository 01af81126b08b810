"""Fitting a method to lessons, and letting a model answer held-out ones."""

from collections.abc import Iterator, Sequence

from chains.methods.contract import SuggestedChain, Training
from chains.methods.metrics import keys
from chains.methods.registry import Entry
from chains.methods.trained import Trained
from chains.training.examples import BATCH, Examples, Lesson


def learnable(entry: Entry, lessons: Sequence[Lesson]) -> list[Lesson]:
    return [lesson for lesson in lessons if entry.learns and (lesson.has_text or entry.reads_references)]


def fit(entry: Entry, lessons: Sequence[Lesson], training: Training) -> Trained:
    marks = [mark for lesson in lessons for mark in lesson.marks]
    return Trained.train(entry, Examples(lessons), marks, training)


def questions(lessons: Sequence[Lesson]) -> list[Lesson]:
    """The held-out decisions on which a suggestion can be right or wrong.

    Of parallel decisions only the first: a mass proceeding would outweigh all others.
    """
    firsts: dict[int, Lesson] = {}
    for lesson in lessons:
        if lesson.family is not None and lesson.has_text and keys(lesson.chain):
            firsts.setdefault(lesson.family, lesson)
    return list(firsts.values())


def answers(model: Trained, lessons: Sequence[Lesson]) -> Iterator[tuple[Lesson, SuggestedChain]]:
    for start in range(0, len(lessons), BATCH):
        batch = lessons[start : start + BATCH]
        yield from zip(batch, model.suggest([example.case for example in Examples(batch)]), strict=True)
