"""Stores and finds the standard sentences of the Gründe."""

import datetime
from collections.abc import Iterable, Mapping, Sequence

from django.db.models import QuerySet

from corpus.models import Collection
from corpus.norms.norm import LAW, Norm
from corpus.passages.mining.propositions import Statement
from corpus.passages.models import Mining, Proposition, Sentence

BATCH = 100


def store(mining: Mining, statements: Sequence[Statement]) -> None:
    of_sentence = {statement.sentence: statement for statement in statements}
    rows = []
    for sentence in mining.sentences.filter(number__in=of_sentence).select_related("reference"):
        _, norms, is_formula = of_sentence[sentence.number]
        parents = {norm.at(depth) for norm in norms for depth in range(LAW, norm.depth + 1)}
        rows.append(
            Proposition(
                sentence=sentence,
                mining=mining,
                number=sentence.number,
                is_formula=is_formula,
                norms=norms,
                norm_keys="".join(sorted(map(_key, parents))),
            )
        )
    _describe(mining, rows)
    Proposition.objects.bulk_create(rows, BATCH)


def refresh(mining: Mining, numbers: Iterable[int]) -> None:
    """After these sentences lost a document, or got another reference wording."""
    rows = list(mining.propositions.filter(number__in=set(numbers)).select_related("sentence__reference"))
    _describe(mining, rows)
    Proposition.objects.bulk_update(rows, ["text", "words", "documents", "earliest"], BATCH)


def _describe(mining: Mining, rows: list[Proposition]) -> None:
    dated = mining.collection.documents.values_list("pk", "date")
    dates = {pk: date for pk, date in dated if date} if rows else {}
    for row in rows:
        row.text, row.documents = row.sentence.text, len(row.sentence.standard.documents)
        row.words = " ".join([row.text, *map(str, row.norms)]).casefold()
        row.earliest_id = _earliest(row.sentence, dates)


def _earliest(sentence: Sentence, dates: Mapping[int, datetime.date]) -> int | None:
    return min(sorted(sentence.standard.documents & dates.keys()), key=dates.__getitem__, default=None)


def within(collections: QuerySet[Collection], norm: Norm | None = None) -> QuerySet[Proposition]:
    """Propositions of law before formulae, and the most frequent first. A norm finds finer ones too."""
    rows = Proposition.objects.filter(mining__is_published=True, mining__collection__in=collections)
    if norm:
        rows = rows.filter(norm_keys__contains=_key(norm.at(norm.depth)))
    rows = rows.select_related("earliest", "mining__collection")
    return rows.defer("mining__counted_as", "mining__statistics").order_by("is_formula", "-documents", "pk")


def _key(norm: Norm) -> str:
    return f"[{norm.text.casefold()}]"
