"""What the review page shows, one function for each part that the server sends on its own."""

from collections import Counter
from typing import Any, NamedTuple, Self

from django.utils.safestring import mark_safe

from chains.methods.contract import Case
from chains.models import Chain, Review, Suggestion
from chains.records import editing as record
from chains.records.deciding import fields_in
from chains.review.colleagues import holders_of
from chains.review.drafts import WorkingCopy, handed_on, starting_norms
from chains.review.editing import Norms, without
from chains.review.record_context import FieldDiff, field_diffs
from chains.review.reviewing import undoable_approval
from chains.review.scores import next_best, scores_of, weak_norms
from chains.suggestions.comparison import compare
from corpus.models import User
from corpus.norms.norm import SUBSECTION, Norm
from corpus.norms.notation import format_chain
from corpus.pages.house_styles import STYLE_NAMES
from corpus.pages.markup import citation_marks, to_html
from corpus.reading.document import RUBRUM
from corpus.statutes.lookup import headings, missing


class ChainEntry(NamedTuple):
    norm: Norm
    heading: str
    is_lacking: bool  # the stored law has no such provision
    score: float | None


class ChainDiff(NamedTuple):
    norms: Norms
    added: Norms
    removed: Norms
    fields: list[FieldDiff]

    @classmethod
    def between(cls, old: Norms, new: Norms, fields: record.Fields) -> Self:
        return cls(new, without(new, old), without(old, new), field_diffs(fields))


def decision_context(chain: Chain, user: User, suggestion: Suggestion) -> dict[str, Any]:
    """The parts of the page that stay as they are while the chain is edited."""
    document = chain.document
    body = document.content.body
    cited = Counter(
        norm.at(SUBSECTION)
        for c in Case.of(body, document.metadata).body.citations
        for norm in c.norms
        if norm.law
    )
    return {
        "document": document,
        "html": mark_safe(to_html(body, citation_marks(body, missing(body.norms, document.date)))),
        "section_starts": " ".join(str(section.start) for section in body.sections if section.name != RUBRUM),
        "suggestion": suggestion,
        "pairs": compare(suggestion.norms, chain.gold) if chain.gold else [],
        "next_best": _entries(
            chain, next_best(suggestion, starting_norms(chain, suggestion.norms)), suggestion
        ),
        "cited": sorted(cited.items(), key=lambda item: item[0].sort_key()),
        "history": _history(chain),
        "undoable": undoable_approval(chain, user),
    }


def work_context(chain: Chain, user: User, work: WorkingCopy, suggestion: Suggestion) -> dict[str, Any]:
    request = handed_on(chain)
    changes = chain.reviews.exclude(action=Review.Action.NOTE).select_related("user")
    overtaken_by = changes.last() if work.revision != chain.revision else None
    return {
        "chain": chain,
        "work": work,
        "entries": _entries(chain, work.norms, suggestion),
        "weak": weak_norms(chain, work, suggestion),
        "has_draft": chain.drafts.with_work().filter(user=user).exists(),
        "is_gold": bool(chain.gold) and work.norms == chain.gold,
        "is_handed_on": request is not None and work.norms == request.norms,
        "is_suggestion": work.norms == work.suggested,
        "overtaken_by": overtaken_by,
        "their_fields": field_diffs(record.changes(fields_in(overtaken_by))) if overtaken_by else [],
        "request_for_look": request,
        "notations": [(style, name, format_chain(work.norms, style)) for style, name in STYLE_NAMES.items()],
    }


def colleagues_context(chain: Chain, user: User) -> dict[str, Any]:
    holders = holders_of([chain])[chain.pk]
    drafts = [draft for draft in holders.drafts if draft.user != user]
    start = starting_norms(chain, chain.suggested) if drafts else ()
    is_anothers = chain.assignee != user and chain.state != Chain.State.APPROVED
    return {
        "assignee": chain.assignee if is_anothers else None,
        "also_working": [colleague for colleague in holders.working if colleague != user],
        "others_drafts": [
            (draft, ChainDiff.between(start, draft.norms, record.from_json(draft.fields))) for draft in drafts
        ],
    }


def _entries(chain: Chain, norms: Norms, suggestion: Suggestion) -> list[ChainEntry]:
    date = chain.document.date
    titles, lacking, scores = headings(norms, date), missing(norms, date), scores_of(norms, suggestion)
    return [ChainEntry(norm, titles.get(norm, ""), norm in lacking, scores.get(norm)) for norm in norms]


def _history(chain: Chain) -> list[tuple[Review, ChainDiff | None]]:
    """The latest first, each against the one that stood before it; the first against what was suggested."""
    entries = list[tuple[Review, ChainDiff | None]]()
    standing = None
    for review in chain.reviews.select_related("user").prefetch_related("fields").order_by("pk"):
        if review.action == Review.Action.NOTE:
            entries.append((review, None))
            continue
        before = standing.norms if standing else review.suggested or review.norms
        entries.append((review, ChainDiff.between(before, review.norms, fields_in(review))))
        if review.action != Review.Action.UNDONE:
            standing = review
    return entries[::-1]
