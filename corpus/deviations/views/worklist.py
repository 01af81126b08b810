"""A collection's work list, and an editor's assessment on one finding."""

from django import forms
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from corpus.accounts.access import Request, collection_for, document_for, editors_only
from corpus.deviations import assessing, backlog, worklist
from corpus.deviations.assessing import State
from corpus.deviations.checking.findings import Reason
from corpus.deviations.stamps import stamps_of, templates_of
from corpus.pages.paging import page_of
from corpus.text.messages import Message, Refusal

NAMED = 20  # documents of which nothing was compared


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
    uncompared = worklist.uncompared_contracts(collection)
    context = {
        "collection": collection,
        "has_standard": bool(stamps_of(collection)),
        "job": backlog.check_backlog.pending(collection) or backlog.check_later(collection),
        "state": state,
        "states": [
            (*choice, worklist.findings_in(choice[0], [collection]).count()) for choice in State.choices
        ],
        "reasons": [(reason, by_reason[reason]) for reason in Reason if reason in by_reason],
        "templates": templates_of(collection),
        "uncompared": uncompared[:NAMED],
        "uncompared_count": uncompared.count(),
        "page": page,
        "entries": assessing.entries(collection, page),
        "earlier": worklist.no_longer_found(collection) if state == State.CONFIRMED else [],
        "in_list": True,
    }
    return render(request, "deviations/list.html", context)


@require_POST
@editors_only
def assess(request: Request, pk: int) -> HttpResponse:
    """It is of the finding as it was stored, and so as the editor saw it. Nothing is checked anew."""
    document = document_for(request.user, pk)
    form = AssessmentForm(request.POST)
    if not form.is_valid():
        raise Refusal(Message("This could not be saved. A note may have up to 5,000 characters."))
    key, state, note = (form.cleaned_data[name] for name in ("key", "state", "note"))
    finding = document.findings.filter(key=key)
    if not finding.exists():
        backlog.current_check(document)  # a correction has just dropped its findings
    is_overtaken = (state or note) and not assessing.assess(document, request.user, **form.cleaned_data)
    if not request.htmx:
        return redirect(f"{reverse('deviations:document', args=[pk])}?entry={key}#entry-{pk}-{key}")
    context = {"in_list": "in_list" in request.POST, "is_overtaken": is_overtaken}
    if entries := assessing.entries(document.collection, finding):
        response = render(request, "deviations/entry.html", context | {"entry": entries[0]})
    else:
        assessment = document.assessments.filter(key=key).first()
        response = render(request, "deviations/lost.html", context | {"assessment": assessment})
    return trigger_client_event(response, "assessed")
