"""Templates, and any two contracts side by side."""

from django.contrib import messages
from django.db.models import Case, Q, QuerySet, When
from django.http import FileResponse, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from corpus.accounts.access import Request, document_for, editors_only
from corpus.deviations.checking.redline import whole_redline
from corpus.deviations.checking.results import Checked
from corpus.deviations.checking.side_by_side import side_by_side
from corpus.deviations.reports import download, word_report
from corpus.deviations.templating import set_template
from corpus.models import AuditEntry, Document
from corpus.pages.paging import page_of

ROWS = 300  # paragraphs a page
WORDS = 10  # of a search


@require_POST
@editors_only
def template(request: Request, pk: int) -> HttpResponse:
    use = request.POST.get("use") == "yes"
    set_template(document_for(request.user, pk), use)
    if use:
        messages.success(
            request, _("This is now a template. Contracts that resemble it are checked against it.")
        )
    else:
        messages.success(request, _("This is no longer a template."))
    return redirect("deviations:document", pk)


def choose(request: Request, pk: int) -> HttpResponse:
    document = document_for(request.user, pk)
    context = {"document": document, "page": page_of(request, _contracts(request, document), 25)}
    return render(request, "deviations/choose.html", context)


def _contracts(request: Request, document: Document) -> QuerySet[Document]:
    """Templates first, then those of the same collection, the newest first."""
    contracts = (
        Document.objects.visible_to(request.user)
        .filter(kind="contract", has_text=True)
        .exclude(pk=document.pk)
    )
    for word in request.GET.get("q", "").replace("\0", "").split()[:WORDS]:
        contracts = contracts.filter(
            Q(title__icontains=word) | Q(identifier__icontains=word) | Q(source__icontains=word)
        )
    order = (
        Case(When(template=None, then=1), default=0),
        Case(When(collection=document.collection, then=0), default=1),
    )
    return contracts.select_related("collection", "template").order_by(*order, "-pk")


def comparison(request: Request, pk: int, other: int) -> HttpResponse:
    document, standard, checked = _compared(request, pk, other)
    rows = side_by_side(whole_redline(document.content.text, checked))
    only_material = "material" in request.GET
    material = sum(found.is_material for found in checked.deviations)
    context = {
        "document": document,
        "standard": standard,
        "material": material,
        "minor": len(checked.deviations) - material,
        "is_identical": document.content.text == standard.content.text,
        "only_material": only_material,
        "page": page_of(request, [row for row in rows if row.is_material or not only_material], ROWS),
    }
    return render(request, "deviations/comparison.html", context)


def comparison_report(request: Request, pk: int, other: int) -> FileResponse:
    document, standard, checked = _compared(request, pk, other)
    AuditEntry.record(
        request.user,
        AuditEntry.Action.EXPORTED,
        f"{standard.audit_name} (deviations.docx)",
        standard.collection,
    )
    return download(request, document, word_report(document.content.body, checked), "docx")


def _compared(request: Request, pk: int, other: int) -> tuple[Document, Document, Checked]:
    from corpus.deviations.checking.check import compare
    from corpus.deviations.standards import as_template

    document, standard = document_for(request.user, pk), document_for(request.user, other)
    return document, standard, compare(document.content.body, as_template(standard))
