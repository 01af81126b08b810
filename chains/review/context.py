"""What the review page shows around a chain."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from typing import Any, NamedTuple

from django.utils import timezone
from django.utils.safestring import mark_safe

from chains.methods.contract import Case
from chains.models import Chain, Review, Suggestion
from chains.review.editing import Norms
from chains.review.reviewing import WorkingCopy
from chains.suggestions.comparison import compare
from corpus.models import User
from corpus.norms.norm import SECTION, SUBSECTION, Norm
from corpus.norms.notation import format_chain
from corpus.pages.house_styles import STYLE_NAMES
from corpus.pages.markup import citation_marks, to_html
from corpus.reading.document import RUBRUM
from corpus.statutes.lookup import headings, missing

NEXT_BEST = 9  # one for each digit key


class ChainEntry(NamedTuple):
    norm: Norm
    heading: str
    is_lacking: bool  # the current law has no such provision
    score: float | None


class HistoryEntry(NamedTuple):
    review: Review
    added: Norms
    removed: Norms


def decision_context(chain: Chain, suggestion: Suggestion) -> dict[str, Any]:
    """The parts of the page that stay as they are while the chain is edited."""
    document = chain.document
    body = document.content.body
    start = chain.gold or suggestion.norms
    others: dict[Norm, Norm] = {}  # the best of each section, so that one section cannot fill the list
    for candidate in suggestion.candidates:
        if not any(map(candidate.norm.covers, start)):
            others.setdefault(candidate.norm.at(SECTION), candidate.norm)
    cited = Counter(
        norm.at(SUBSECTION)
        for c in Case.of(body, document.metadata).body.citations
        for norm in c.norms
        if norm.law
    )
    return {
        "document": document,
        "html": mark_safe(to_html(body, citation_marks(body, missing(body.norms)))),
        "section_starts": " ".join(str(section.start) for section in body.sections if section.name != RUBRUM),
        "suggestion": suggestion,
        "pairs": compare(suggestion.norms, chain.gold) if chain.gold else [],
        "next_best": _entries(list(others.values())[:NEXT_BEST], suggestion),
        "cited": sorted(cited.items(), key=lambda item: item[0].sort_key()),
        "history": _history(chain),
    }


def work_context(chain: Chain, user: User, work: WorkingCopy) -> dict[str, Any]:
    drafts = list(chain.drafts.select_related("user").defer("earlier"))
    colleagues = {draft.user for draft in drafts}
    if chain.claimed_by and chain.claimed_until and chain.claimed_until > timezone.now():
        colleagues.add(chain.claimed_by)
    latest = chain.reviews.select_related("user").last()
    return {
        "chain": chain,
        "work": work,
        "entries": _entries(work.norms, Suggestion.objects.filter(chain=chain).first()),
        "has_draft": any(draft.user == user for draft in drafts),
        "is_gold": bool(chain.gold) and work.norms == chain.gold,
        "colleagues": colleagues - {user},
        "overtaken_by": latest if work.revision != chain.revision else None,
        "request_for_look": latest if latest and latest.action == Review.Action.SECOND_LOOK else None,
        "notations": [(style, name, format_chain(work.norms, style)) for style, name in STYLE_NAMES.items()],
    }


def _entries(norms: Iterable[Norm], suggestion: Suggestion | None) -> list[ChainEntry]:
    norms = list(norms)
    candidates = suggestion.candidates if suggestion else ()
    scores = {c.norm.at(SECTION): c.score for c in reversed(candidates)} | {
        c.norm: c.score for c in candidates
    }
    titles, lacking = headings(norms), missing(norms)
    return [
        ChainEntry(
            norm, titles.get(norm, ""), norm in lacking, scores.get(norm, scores.get(norm.at(SECTION)))
        )
        for norm in norms
    ]


def _history(chain: Chain) -> list[HistoryEntry]:
    """The latest first, each against the one before it; the first against what was suggested."""
    reviews = list(chain.reviews.select_related("user").order_by("pk"))
    chains = (
        [reviews[0].suggested or reviews[0].norms, *(review.norms for review in reviews)] if reviews else []
    )
    return [
        HistoryEntry(review, tuple(n for n in new if n not in old), tuple(n for n in old if n not in new))
        for review, (old, new) in zip(reviews, pairwise(chains), strict=True)
    ][::-1]
