import io
from collections.abc import Iterator, Sequence

from django import forms
from django.db.models import Count
from django.http import FileResponse, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.safestring import mark_safe
from django.utils.text import slugify
from django.utils.translation import gettext
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from corpus.accounts.access import Request, collection_for, document_for, editors_only
from corpus.deviations import assessing, backlog, worklist
from corpus.deviations.assessing import AssessedDeviation, State
from corpus.deviations.checking.check import Checked
from corpus.deviations.checking.findings import Reason, keyed
from corpus.deviations.paths import visits
from corpus.models import AuditEntry, Document
from corpus.pages.markup import Highlight, to_html
from corpus.pages.paging import page_of
from corpus.passages.models import MiningSettings
from corpus.text.messages import Message, Refusal


class AssessmentForm(forms.Form):
    key = forms.RegexField(r"^[0-9a-fr]+-\d+$", max_length=40)
    state = forms.ChoiceField(choices=State.choices, required=False)
    seen = forms.ChoiceField(choices=State.choices, required=False)
    note = forms.CharField(max_length=5000, required=False)


def work_list(request: Request, pk: int) -> HttpResponse:
    collection = collection_for(request.user, pk)
    state = request.GET.get("state", "")
    state = state if state in State.values else State.OPEN
    findings = worklist.findings_in(state, [collection])
    by_reason = dict(findings.order_by().values_list("reason").annotate(Count("pk")))
    if request.GET.get("reason") in by_reason:
        findings = findings.filter(reason=request.GET["reason"])
    page = page_of(request, findings.select_related("document"), 25)
    context = {
        "collection": collection,
        "has_standard": bool(MiningSettings.of(collection).stamp),
        "job": backlog.check_backlog.pending(collection) or backlog.check_later(collection),
        "state": state,
        "states": [
            (*choice, worklist.findings_in(choice[0], [collection]).count()) for choice in State.choices
        ],
        "reasons": [(reason, by_reason[reason]) for reason in Reason if reason in by_reason],
        "page": page,
        "entries": assessing.entries(collection, ((row.document, row.key, row.deviation) for row in page)),
        "earlier": worklist.no_longer_found(collection) if state == State.CONFIRMED else [],
        "in_list": True,
    }
    return render(request, "deviations/list.html", context)


def _check(document: Document) -> tuple[Checked | None, list[AssessedDeviation]]:
    from corpus.deviations.standards import standard_of

    if not (standard := standard_of(document.collection)):
        return None, []
    checked = standard.check_stored(document)
    found = ((document, key, deviation) for key, deviation in keyed(checked.deviations).items())
    return checked, assessing.entries(document.collection, found)


def document(request: Request, pk: int) -> HttpResponse:
    document = document_for(request.user, pk)
    checked, entries = _check(document)
    with_minor = "minor" in request.GET
    shown = [entry for entry in entries if with_minor or entry.is_raised]
    body = document.content.body
    context = {
        "document": document,
        "checked": checked,
        "share": checked.covered / len(body.text) if checked and body.text else 0,
        "html": mark_safe(to_html(body, _marks(checked, shown))) if checked else "",
        "entries": shown,
        "with_minor": with_minor,
        "minor": sum(not entry.is_raised for entry in entries),
        "visits": list(visits(document.collection, checked)) if checked else [],
        "earlier": document.assessments.exclude(key__in=[entry.key for entry in entries])
        .prefetch_related("notes__user")
        .order_by("pk"),
    }
    return render(request, "deviations/document.html", context)


def _marks(checked: Checked, entries: Sequence[AssessedDeviation]) -> Iterator[Highlight]:
    for path in checked.paths:
        yield from (
            Highlight(start, end, {"class": "standard", "id": f"from-{start}"}, "span")
            for start, end, _ in path
        )
    for entry in entries:
        found = entry.deviation
        shape = "gap" if found.kind == "missing" else "deviates"
        link = {"class": f"{shape} {found.severity}", "id": f"text-{entry.key}", "data-entry": entry.key}
        yield Highlight(min(found.start, found.end - 1), found.end, link, "span")


@require_POST
@editors_only
def assess(request: Request, pk: int) -> HttpResponse:
    document = document_for(request.user, pk)
    form = AssessmentForm(request.POST)
    if not form.is_valid():
        raise Refusal(Message("This could not be saved. A note may have up to 5,000 characters."))
    key, state, note = (form.cleaned_data[name] for name in ("key", "state", "note"))
    deviation = next((entry.deviation for entry in _check(document)[1] if entry.key == key), None)
    is_overtaken = (state or note) and not assessing.assess(
        document, deviation, request.user, **form.cleaned_data
    )
    if not request.htmx:
        return redirect(f"{reverse('deviations:document', args=[pk])}#entry-{pk}-{key}")
    if not deviation:
        return render(request, "deviations/earlier.html", {"earlier": document.assessments.filter(key=key)})
    [entry] = assessing.entries(document.collection, [(document, key, deviation)])
    context = {"entry": entry, "in_list": "in_list" in request.POST, "is_overtaken": is_overtaken}
    return trigger_client_event(render(request, "deviations/entry.html", context), "assessed")


def report(request: Request, pk: int, format: str) -> FileResponse:
    from corpus.deviations.checking.report import Line, as_csv, as_docx

    document = document_for(request.user, pk)
    checked, entries = _check(document)
    if not checked:
        raise Refusal(Message("This collection has no standard text yet. Mine its passages first."))
    lines = [
        Line(
            entry.deviation,
            str(entry.state.label),
            [f"{note.user or '–'}: {note.text}" for note in entry.notes],
        )
        for entry in entries
        if "minor" in request.GET or entry.is_raised
    ]
    data = as_docx(str(document), lines, gettext) if format == "docx" else as_csv(lines, gettext)
    subject = f"{document.audit_name} (deviations.{format})"
    AuditEntry.record(request.user, AuditEntry.Action.EXPORTED, subject, document.collection)
    name = f"{slugify(str(document))[:80] or pk}-{slugify(gettext('Deviations'))}.{format}"
    return FileResponse(io.BytesIO(data), as_attachment=True, filename=name)
