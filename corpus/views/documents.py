import re
from bisect import bisect_right
from pathlib import PurePath

from django.contrib import messages
from django.core.files import File
from django.core.paginator import Page, Paginator
from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from corpus.accounts.access import Request, document_for, editors_only, require
from corpus.forms import CorrectionForm, MetadataForm
from corpus.ingest import corrections, originals
from corpus.models import AuditEntry, Document
from corpus.pages.markup import Highlight, citation_marks, stretches, to_html
from corpus.reading.document import Body, Span
from corpus.statutes.lookup import missing
from corpus.text.messages import Message, Refusal


def document(request: Request, pk: int) -> HttpResponse:
    """The text; beside the picture of its page, where the original has pages."""
    document = document_for(request.user, pk)
    body = document.content.body
    page, shown = _page(request, body)
    marks = [
        *citation_marks(body, missing(body.norms, document.date)),
        *(Highlight(*span, {"class": "doubtful", "title": _("Doubtful reading")}) for span in body.doubtful),
        *(
            Highlight(start, end, {"class": "repaired", "title": _("Read as “%(text)s”") % {"text": read_as}})
            for start, end, read_as in body.repairs
        ),
    ]
    context = {
        "document": document,
        "body": body,
        "page": page,
        "html": mark_safe(to_html(body, marks, shown)),
        "repairs": [
            (repair.read_as, body.text[repair.start : repair.end])
            for repair in body.repairs
            if shown.start <= repair.start < shown.end
        ],
        "notices": [Message.from_json(notice) for notice in document.content.notices],
    }
    return render(request, "corpus/document.html", context)


@editors_only
def correct(request: Request, pk: int) -> HttpResponse:
    document = document_for(request.user, pk)
    content = document.content
    page, (start, end) = _page(request, content.body)
    current = {"revision": content.revision, "start": start, "end": end, "text": content.text[start:end]}
    form = CorrectionForm(request.POST or None, initial=current)
    if not any(start <= at < end for at in _marked_places(content.body)):
        del form.fields["is_checked"]
    theirs = None
    if form.is_valid():
        if corrections.correct_text(document, **form.cleaned_data):
            messages.success(request, _("Saved. Citations, suggestion and search follow the new text."))
            return redirect(f"{reverse('corpus:document', args=[pk])}?page={page.number}")
        form, theirs = CorrectionForm(initial=current | {"text": form.cleaned_data["text"]}), current["text"]
        del form.fields["is_checked"]
    context = {"document": document, "body": content.body, "page": page, "form": form, "theirs": theirs}
    return render(request, "corpus/correct.html", context, status=200 if theirs is None else 409)


def details(request: Request, pk: int) -> HttpResponse:
    document = document_for(request.user, pk)
    form = MetadataForm(request.POST or None, instance=Document.objects.get(pk=pk))
    for name, notice in zip(document.unsure, document.unsure_notices, strict=True):
        field = form.fields[name]
        field.label = format_html('{} <span class="badge warn">{}</span>', field.label, notice.render(_))
    if request.method == "POST":
        require(request.user.can_edit)
        if form.is_valid():
            corrections.correct_metadata(form.instance, form.changed_data)
            messages.success(request, _("Saved."))
            return redirect(request.path)
    return render(request, "corpus/details.html", {"document": document, "form": form})


def original(request: Request, pk: int) -> FileResponse:
    """Always a download, so that an uploaded web page never runs in this origin."""
    document = document_for(request.user, pk)
    name, file = PurePath(document.source).name, _original_of(document)
    subject = f"{document.audit_name} (original)"
    AuditEntry.record(request.user, AuditEntry.Action.EXPORTED, subject, document.collection)
    return FileResponse(
        file,
        as_attachment=True,
        filename=name.removesuffix(".gz"),
        content_type="application/octet-stream",
    )


def picture(request: Request, pk: int, number: int) -> HttpResponse:
    from corpus.reading.paged.picture import page_picture

    document = document_for(request.user, pk)
    if not 1 <= number <= len(document.content.structure["pages"]):
        raise Http404
    with _original_of(document) as file:
        return HttpResponse(page_picture(file.read(), number - 1), content_type="image/jpeg")


def _original_of(document: Document) -> File:
    if not document.original:
        raise Refusal(Message("The original was removed for good with another document that it held."))
    try:
        return originals.opened(document.original)
    except FileNotFoundError:
        raise Refusal(Message("The original file is missing from the server’s storage.")) from None


def _marked_places(body: Body) -> list[int]:
    return [word.start for word in body.doubtful] + [repair.start for repair in body.repairs]


def _page(request: Request, body: Body) -> tuple[Page, Span]:
    """The page that the query names, by its number or by an offset `at` into the text."""
    spans, at = stretches(body), request.GET.get("at", "")
    number = (
        bisect_right(spans, int(at), key=lambda span: span.start) if re.fullmatch("[0-9]{1,9}", at) else 1
    )
    page = Paginator(spans, 1).get_page(request.GET.get("page", max(number, 1)))
    return page, page[0]
