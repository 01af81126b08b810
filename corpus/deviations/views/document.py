"""A document beside its deviations, a part at a time, and its reports."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise

from django.core.paginator import Page, Paginator
from django.db.models import Exists, OuterRef, Q
from django.http import FileResponse, HttpResponse
from django.shortcuts import render
from django.utils.safestring import mark_safe
from django.utils.translation import gettext

from corpus.accounts.access import Request, document_for
from corpus.deviations import assessing, backlog
from corpus.deviations.assessing import AssessedDeviation, State
from corpus.deviations.checking.findings import Deviation, keyed
from corpus.deviations.checking.redline import changed_spans
from corpus.deviations.checking.report import ReportLine, as_csv
from corpus.deviations.checking.results import Match, Summary
from corpus.deviations.models import Finding, Template
from corpus.deviations.paths import visits
from corpus.deviations.reports import download, word_report
from corpus.models import Document
from corpus.pages.markup import Highlight, to_html
from corpus.reading.document import Span

PAGE = 40_000  # characters, or as many more as the paragraph has
MOST_CLAUSES = 200  # in the checklist; of more, only those that are missing or on the page are listed


def document(request: Request, pk: int) -> HttpResponse:
    document = document_for(request.user, pk)
    check = backlog.current_check(document)
    lost = document.assessments.exclude(Exists(document.findings.filter(key=OuterRef("key"))))
    context = {
        "document": document,
        "is_template": Template.objects.filter(pk=pk).exists(),
        "earlier": lost.filter(~Q(state=State.OPEN) | Q(notes__isnull=False))
        .distinct()
        .prefetch_related("notes__user")
        .order_by("pk"),
    }
    return render(
        request,
        "deviations/document.html",
        context | (_compared(request, document, check.summary) if check else {}),
    )


def _compared(request: Request, document: Document, summary: Summary) -> dict[str, object]:
    body, with_minor = document.content.body, "minor" in request.GET
    cuts = _cuts(body.text)
    page = _page(request, document, cuts)
    span = Span(*page[0])
    here = list(document.findings.filter(start__gte=span.start, start__lt=span.end).order_by("start", "pk"))
    entries = assessing.entries(document.collection, here)
    shown = [entry for entry in entries if with_minor or entry.is_raised]
    paths = [path for path in summary.paths if path[0].start < span.end and path[-1].end > span.start]
    accepted = document.collection.accepted_variants.values("wording")
    assessed = document.assessments.values("key")
    raised = document.findings.filter(~Q(wording__in=accepted) | Q(key__in=assessed), is_listed=True)
    starts = list(raised.order_by("start").values_list("start", flat=True))
    marks = [*_shading(paths, [entry.deviation for entry in entries]), *_marks(shown)]
    return {
        "summary": summary,
        "share": summary.covered / len(body.text) if body.text else 0,
        "html": mark_safe(to_html(body, marks, span)),
        "page": page,
        "entries": shown,
        "raised": len(starts),
        "next_raised": next((start for start in starts if start >= span.end), None),
        "with_minor": with_minor,
        "minor": document.findings.count() - len(starts),
        "checklist": _checklist(summary, starts, span),
        "lacking": sum(item.start < 0 for item in summary.checklist),
        "visits": list(visits(document.collection, paths)),
    }


def _cuts(text: str) -> list[int]:
    cuts = [0]
    while cut := text.find("\n", cuts[-1] + PAGE, len(text) - PAGE // 4) + 1:
        cuts.append(cut)
    return [*cuts, len(text) + 1]


def _page(request: Request, document: Document, cuts: Sequence[int]) -> Page:
    """The one that is asked for by its number, by a place in the text, or by a finding."""
    at = (
        document.findings.filter(key=request.GET.get("entry", "").replace("\0", ""))
        .values_list("start", flat=True)
        .first()
    )
    asked = request.GET.get("at", "")
    if at is None and asked.isdecimal() and len(asked) < 12:
        at = int(asked)
    number = request.GET.get("page") or (bisect_right(cuts, at) if at else 1)
    return Paginator(list(pairwise(cuts)), 1).get_page(number)


def _checklist(summary: Summary, raised: Sequence[int], page: Span) -> list[tuple[object, int]]:
    """Each usual clause, with the number of findings in it."""
    items = summary.checklist
    if len(items) > MOST_CLAUSES:
        items = [item for item in items if item.start < 0 or page.start <= item.start < page.end][
            :MOST_CLAUSES
        ]
    return [(item, bisect_left(raised, item.end) - bisect_left(raised, item.start)) for item in items]


def _shading(paths: Sequence[Sequence[Match]], deviations: Sequence[Deviation]) -> Iterator[Highlight]:
    """Only the words that are the standard's, also where the others are harmless."""
    changed = sorted(span for found in deviations for span in changed_spans(found))
    for start, end, _ in (match for path in paths for match in path):
        yield Highlight(start, end, {"id": f"from-{start}", "class": "compared-text"}, "span")
        inside = changed[bisect_left(changed, (start, 0)) : bisect_left(changed, (end, 0))]
        edges = [start, *(edge for span in inside for edge in span), end]
        for left, right in zip(edges[::2], edges[1::2], strict=True):
            if left < right:
                yield Highlight(left, right, {"class": "standard"}, "span")


def _marks(entries: Sequence[AssessedDeviation]) -> Iterator[Highlight]:
    for entry in entries:
        found = entry.deviation
        shape = "gap" if found.kind == "missing" else "deviates"
        link = {"class": f"{shape} {found.severity}", "id": f"text-{entry.key}", "data-entry": entry.key}
        start = max(0, min(found.start, found.end - 1))
        yield Highlight(start, max(found.end, start + 1), link, "span")
        if found.is_material:
            yield from (Highlight(*span, {"class": "changed"}, "span") for span in changed_spans(found))


def report(request: Request, pk: int, format: str) -> FileResponse:
    from corpus.deviations.standards import required_standard

    document = document_for(request.user, pk)
    checked = required_standard(document.collection).check_stored(document)
    backlog.current_check(document)  # so that each assessment stands under today's key
    found = (
        Finding(document=document, key=key, deviation=one) for key, one in keyed(checked.deviations).items()
    )
    lines = [
        (entry, [f"{note.user or '–'}: {note.text}" for note in entry.notes])
        for entry in assessing.entries(document.collection, found)
        if "minor" in request.GET or entry.is_raised
    ]
    if format == "csv":
        table = [ReportLine(entry.deviation, str(entry.state.label), notes) for entry, notes in lines]
        return download(request, document, as_csv(table, gettext), format)
    accepting = checked.accepting(assessing.accepted_wordings(document.collection))
    settled = dict(zip(checked.deviations, accepting.deviations, strict=True))
    comments = (
        ReportLine(
            settled[entry.deviation], str(entry.state.label) if entry.state != State.OPEN else "", notes
        )
        for entry, notes in lines
    )
    return download(request, document, word_report(document.content.body, accepting, comments), format)
