import mimetypes

from django import forms
from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext_lazy as _

from chains.export.exporting import FORMATS, Export, export_document, export_search
from chains.search.finding import Search
from corpus.accounts.access import Request, document_for
from corpus.models import Collection
from corpus.pages.house_styles import STYLE_NAMES
from corpus.text.messages import Message, Refusal


class ExportForm(forms.Form):
    format = forms.ChoiceField(choices=FORMATS)
    style = forms.ChoiceField(label=_("House style in Excel and CSV"), choices=STYLE_NAMES, required=False)


def document(request: Request, pk: int) -> StreamingHttpResponse:
    document = document_for(request.user, pk)
    return download(export_document(document, *_choices(request), request.user))


def search(request: Request) -> StreamingHttpResponse:
    choices = _choices(request)
    search = Search.asked(request.GET, Collection.objects.visible_to(request.user))
    return download(export_search(search, *choices, request.user))


def download(export: Export) -> StreamingHttpResponse:
    content_type = mimetypes.guess_type(export.name)[0] or "application/octet-stream"
    disposition = content_disposition_header(as_attachment=True, filename=export.name)
    return StreamingHttpResponse(export.chunks, content_type, headers={"Content-Disposition": disposition})


def _choices(request: Request) -> tuple[str, str]:
    form = ExportForm(request.GET)
    if not form.is_valid():
        raise Refusal(Message("Choose one of the formats and house styles that the export offers."))
    return form.cleaned_data["format"], form.cleaned_data["style"] or "plain"
