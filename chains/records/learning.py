"""What approvals teach about fields of law and keywords. Like habits, it stays within its scope."""

from functools import lru_cache

from django.db.models import Count, Max, QuerySet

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
    taught = _approvals(scope).filter(field__in=LEARNED)
    count, last = taught.aggregate(Count("pk"), Max("review__created_at")).values()
    return f"{revision} {scope} {count} {last}"


def suggesters_of(scope: int, basis: str) -> Suggesters:
    return _suggesters(scope, basis, *map(vocabulary_of, LEARNED))


@lru_cache(maxsize=4)
def _suggesters(scope: int, basis: str, fields: Vocabulary, thesaurus: Vocabulary) -> Suggesters:
    """A decision that was approved again counts once: from its first suggestion to its last approval."""
    latest = _approvals(scope).order_by("-pk")
    rows = latest.filter(field=Field.FIELDS_OF_LAW).values_list("review__chain", "review__norms", "values")
    by_chain = {key: (norms, values) for key, norms, values in reversed(list(rows[:LATEST]))}
    keywords: dict[int, tuple[list[str], list[str]]] = {}
    judged = latest.filter(field=Field.KEYWORDS).values_list("review__chain", "before", "values")
    for key, before, values in judged[:LATEST]:
        keywords[key] = (before, keywords[key][1] if key in keywords else values)
    return Suggesters(
        FieldSuggester(fields, by_chain.values()), KeywordSuggester(thesaurus, keywords.values())
    )


def _approvals(scope: int) -> QuerySet[FieldReview]:
    approved = FieldReview.objects.filter(review__action=Review.Action.APPROVED)
    return approved.filter(
        review__chain__collection__in=sources(scope), review__chain__document__deleted_at=None
    )
