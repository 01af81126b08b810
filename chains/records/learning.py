"""What approvals teach about fields of law and keywords. Like habits, it stays within its scope."""

from functools import lru_cache
from hashlib import sha256

from django.db.models import Exists, Max, OuterRef, QuerySet, Sum

from chains.models import Review
from chains.records.extraction import Suggesters
from chains.records.models import FieldReview
from chains.records.rules import LEARNED
from chains.records.vocabularies import vocabulary_of
from chains.subjects.fields import FieldSuggester
from chains.subjects.keywords import KeywordSuggester
from chains.subjects.vocabulary import Vocabulary
from chains.training.scopes import sources
from corpus.reading.record import Field

LATEST = 1000  # approvals of a field that are learned from


def basis_of(scope: int, revision: int) -> str:
    """It changes whenever the scope's suggestions may."""
    taught = [_latest(scope, field).aggregate(Sum("pk"), Max("review__created_at")) for field in LEARNED]
    return sha256(repr((revision, scope, taught)).encode()).hexdigest()


def suggesters_of(scope: int, basis: str) -> Suggesters:
    return _suggesters(scope, basis, *map(vocabulary_of, LEARNED))


@lru_cache(maxsize=4)
def _suggesters(scope: int, basis: str, fields: Vocabulary, thesaurus: Vocabulary) -> Suggesters:
    """A decision that was approved again counts once: from its first suggestion to its last approval."""
    rows = _latest(scope, Field.FIELDS_OF_LAW).values_list("review__chain", "review__norms", "values")
    by_chain = {key: (norms, values) for key, norms, values in reversed(list(rows))}
    keywords: dict[int, tuple[list[str], list[str]]] = {}
    judged = _latest(scope, Field.KEYWORDS).values_list("review__chain", "before", "values")
    for key, before, values in judged:
        keywords[key] = (before, keywords[key][1] if key in keywords else values)
    return Suggesters(
        FieldSuggester(fields, by_chain.values()), KeywordSuggester(thesaurus, keywords.values())
    )


def _latest(scope: int, field: Field) -> QuerySet[FieldReview]:
    """The newest approvals first. Written so that the database walks back along an index, and stops."""
    teaching = Review.objects.filter(
        pk=OuterRef("review"),
        action=Review.Action.APPROVED,
        chain__collection__in=sources(scope),
        chain__document__deleted_at=None,
    )
    return FieldReview.objects.filter(Exists(teaching), field=field).order_by("-review_id")[:LATEST]
