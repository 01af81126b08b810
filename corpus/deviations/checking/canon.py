"""All that a document is checked against: the mined standard text and what editors decided about it."""

import math
from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import count, pairwise, takewhile
from typing import NamedTuple

import numpy as np

from corpus.deviations.checking.evidence import COMMON_SHARE
from corpus.deviations.checking.lexicon import carries_content
from corpus.deviations.checking.misreadings import Vocabulary
from corpus.passages.mining.standard import SECTION_GAP, Form, Link, StandardSentence, Use, Wording
from corpus.passages.mining.tokens import form_keys, is_slot, slot_values, tokenize

Documents = frozenset[int]
Route = tuple[int, ...]  # the sentences between two others; 0 stands for one that is not standard

LONGEST_ROUTE = 3
CANDIDATES = 6
ESTABLISHED = 6  # documents; a low support must not make a standard of a slip that was copied twice


class Model(NamedTuple):
    """A form that a document's sentence can be measured against."""

    sentence: StandardSentence
    form: Form

    @property
    def is_prescribed(self) -> bool:
        return self.sentence.id < 0


class Canon:
    def __init__(
        self,
        sentences: Iterable[StandardSentence],
        links: Iterable[Link],
        support: int,
        *,
        references: Mapping[int, str] | None = None,
        house_clauses: Sequence[Sequence[str]] = (),
        hidden: Container[int] = (),
    ) -> None:
        """House clauses become sentences with negative ids, counted from -1 in the order given."""
        prescribed, prescribed_links = _prescribed(house_clauses)
        self.sentences = {sentence.id: sentence for sentence in (*sentences, *prescribed)}
        self.support, self.hidden = support, hidden
        self.after: dict[int, set[int]] = defaultdict(set)
        self.before: dict[int, set[int]] = defaultdict(set)
        for source, target in (*links, *prescribed_links):
            self.after[source].add(target)
            self.before[target].add(source)
        self._chosen = {id: lone_form(text) for id, text in (references or {}).items()}
        self._routes: dict[Link, dict[Route, Documents]] = {}
        self._predictability: dict[tuple[int, int], float] = {}
        self._models = {id: self._established(sentence) for id, sentence in self.sentences.items()}
        models = [model for models in self._models.values() for model in models]
        self._index = _WordIndex(models)
        self.vocabulary = Vocabulary(
            key
            for model in models
            if model.is_prescribed or len(model.form.documents) > 1
            for key in model.form.keys
        )

    def reference(self, id: int) -> Form:
        """The wording that an editor chose, or else the most frequent."""
        return self._chosen.get(id) or self.sentences[id].forms[0]

    def models(self, id: int, own: Documents) -> list[Model]:
        return [model for model in self._models[id] if self._holds_without(model, own)]

    def resembling(self, keys: Sequence[str], own: Documents) -> list[Model]:
        return [model for model in self._index.nearest(keys) if self._holds_without(model, own)]

    def _established(self, sentence: StandardSentence) -> list[Model]:
        chosen = [self._chosen[sentence.id]] if sentence.id in self._chosen else []
        # The runner-up is kept at hand for the document whose own wording is the most frequent.
        common = [form for form in sentence.forms[2:] if self._is_common(sentence, form, frozenset())]
        return [Model(sentence, form) for form in (*chosen, *sentence.forms[:2], *common)]

    def _is_common(self, sentence: StandardSentence, form: Form, own: Documents) -> bool:
        users = without(form.documents, own)
        return users >= max(self.support, ESTABLISHED) or users >= max(
            2, COMMON_SHARE * len(sentence.documents)
        )

    def _holds_without(self, model: Model, own: Documents) -> bool:
        sentence, form = model
        if own.isdisjoint(sentence.documents) and form is not sentence.forms[:2][-1]:
            return True
        if model.is_prescribed or form is self._chosen.get(sentence.id) or self._is_common(*model, own):
            return True
        best = max(sentence.forms[:2], key=lambda form: without(form.documents, own))
        return form is best and without(form.documents, own) > 0

    def routes(self, source: int, target: int) -> dict[Route, Documents]:
        """The ways in which documents get from one sentence to another shortly after it."""
        if (source, target) not in self._routes:
            found = defaultdict(set)
            arrivals = self.sentences[target].uses
            for document, position in self.sentences[source].uses:
                for steps in range(1, LONGEST_ROUTE + 2):
                    if (document, position + steps) in arrivals:
                        between = range(position + 1, position + steps)
                        found[tuple(self._at.get((document, place), 0) for place in between)].add(document)
                        break
            self._routes[source, target] = {route: frozenset(found[route]) for route in sorted(found)}
        return self._routes[source, target]

    def next_section(self, id: int) -> dict[int, set[int]]:
        """The standard sentences that open the section after this sentence, and the documents of each."""
        found = defaultdict(set)
        for (document, position), use in self.sentences[id].uses.items():
            places = count(position + SECTION_GAP + 1) if use.closes_section else ()
            for following in takewhile(bool, (self._at.get((document, place), 0) for place in places)):
                found[following].add(document)
        return found

    def predictability(self, id: int, step: int) -> float:
        """How often the sentence after this one (1) or before it (-1) is standard too, or none at all."""
        if (id, step) not in self._predictability:
            uses = self.sentences[id].uses
            fixed = sum(
                (document, position + step) in self._at or (step > 0 and use.closes_section)
                for (document, position), use in uses.items()
            )
            self._predictability[id, step] = fixed / len(uses) if id > 0 else 1
        return self._predictability[id, step]

    @cached_property
    def _at(self) -> dict[tuple[int, int], int]:
        return {place: id for id, sentence in self.sentences.items() for place in sentence.uses}


def without(documents: Documents | set[int], own: Documents) -> int:
    return len(documents) - len(own & documents)


def fixity(sentence: StandardSentence) -> float:
    return sentence.fixity if sentence.id > 0 else 1


def lone_form(text: str, *uses: Use) -> Form:
    tokens = tokenize(text)
    return Form(form_keys(tokens), (Wording(text, slot_values(tokens), uses),))


def _prescribed(clauses: Sequence[Sequence[str]]) -> tuple[list[StandardSentence], list[Link]]:
    """Each clause is taken for a document of its own, so that it is checked like mined text."""
    sentences: list[StandardSentence] = []
    links: list[Link] = []
    ids = count(-1, -1)
    for number, texts in enumerate(clauses, 1):
        clause = [
            StandardSentence(next(ids), (lone_form(text, Use(-number, position, 0, 0, False)),))
            for position, text in enumerate(texts)
        ]
        sentences += clause
        links += pairwise(sentence.id for sentence in clause)
    return sentences, links


class _WordIndex:
    """Finds the models with the most rare words in common with a sentence."""

    def __init__(self, models: list[Model]) -> None:
        self._predictability: dict[tuple[int, int], float] = {}
        self._models = models
        holders = defaultdict(list)
        for number, model in enumerate(models):
            for key in set(model.form.keys):
                if carries_content(key) and not is_slot(key):
                    holders[key].append(number)
        self._holders = {key: np.array(numbers) for key, numbers in holders.items()}
        self._weights = {key: math.log(1 + len(models) / len(numbers)) for key, numbers in holders.items()}
        self._totals = np.zeros(len(models))
        for key, numbers in self._holders.items():
            self._totals[numbers] += self._weights[key]

    def nearest(self, keys: Sequence[str]) -> list[Model]:
        known = [key for key in dict.fromkeys(keys) if key in self._holders]
        if not known:
            return []
        shared = np.zeros(len(self._models))
        for key in known:
            shared[self._holders[key]] += self._weights[key]
        overlap = shared / (self._totals + sum(map(self._weights.__getitem__, known)))
        near = np.flatnonzero(overlap > 0.2)
        best = near[np.argsort(-overlap[near], kind="stable")[:CANDIDATES]]
        return [self._models[number] for number in best]
