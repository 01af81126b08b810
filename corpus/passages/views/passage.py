"""One passage: its graph, its reading view, and what editors do to it."""

import io
from contextlib import suppress
from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import QuerySet
from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.safestring import mark_safe
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from corpus.accounts.access import Request, collection_for, editors_only
from corpus.models import AuditEntry
from corpus.pages.paging import page_of
from corpus.passages import curating, drawings
from corpus.passages.mining import drawing
from corpus.passages.mining.folding import drawn_edges
from corpus.passages.mining.graphs import Node
from corpus.passages.mining.templates import template
from corpus.passages.mining.ways import ways
from corpus.passages.models import Passage
from corpus.text.messages import Message, Refusal


class ChangeForm(forms.Form):
    action = forms.ChoiceField(
        choices=[(name, name) for name in ("rename", "hide", "show", "split", "release")]
    )
    name = forms.CharField(max_length=200, required=False)
    at = forms.IntegerField(required=False)
    seen = forms.IntegerField(required=False)  # the page's curation; each change makes a new one


def _passage_for(request: Request, pk: int, key: str) -> Passage:
    return get_object_or_404(Passage.objects.of(collection_for(request.user, pk)), key=key)


def _view(request: Request) -> drawing.View:
    return "ids" if request.GET.get("view") == "ids" else "text"


def passage(request: Request, pk: int, key: str) -> HttpResponse:
    collection = collection_for(request.user, pk)
    if not (passage := Passage.objects.of(collection).filter(key=key).first()):
        messages.warning(
            request, _("That passage is no longer there in this form. Here are the present ones.")
        )
        return redirect("passages:list", pk)
    context: dict[str, Any] = {"collection": collection, "passage": passage, "view": _view(request)}
    context["first"] = _first(passage.graph.main_path())
    if request.GET.get("view") == "reading":
        context |= _reading(request, passage)
    elif drawn := drawings.drawing_of(passage, _view(request)):
        edges = drawn_edges(passage.graph)
        context |= {
            "svg": mark_safe(drawn.element),
            "folded": len(passage.graph.edges) - len(edges),
            "red": max((edge for edge in edges if edge.removed), key=lambda edge: edge.weight, default=None),
        }
    else:
        context |= {"job": drawings.draw_large.pending(collection) or drawings.draw_large_later(collection)}
    return render(request, "passages/passage.html", context)


def _reading(request: Request, passage: Passage) -> dict[str, Any]:
    """One way a page, the most common first."""
    nodes = {node.id: node for node in passage.graph.nodes}
    sentences = passage.mining.standard(nodes)
    page = page_of(request, ways(passage.graph.links, sentences), 1)
    path = [nodes[id] for id in page[0].path]
    lines = [(node, sentences[node.id].is_heading, template(sentences[node.id], node.text)) for node in path]
    return {"view": "reading", "page": page, "way": page[0], "lines": lines, "first": _first(path)}


def _first(path: list[Node]) -> Node:
    """A sentence rather than its heading."""
    return max(path[:2], key=lambda node: len(node.text))


@require_POST
@editors_only
def change(request: Request, pk: int, key: str) -> HttpResponse:
    passages = Passage.objects.of(collection_for(request.user, pk)).filter(key=key)
    form = ChangeForm(request.POST)
    if not form.is_valid():
        raise Refusal(curating.CHANGED_MEANWHILE)
    if form.cleaned_data["action"] == "rename":
        return _rename(request, passages, form.cleaned_data["name"], form.cleaned_data["seen"])
    passage = passages.first()
    if not passage or not _is_as_seen(passage, form.cleaned_data["seen"]):
        raise Refusal(curating.CHANGED_MEANWHILE)
    match form.cleaned_data["action"]:
        case "hide" | "show" as action:
            passage = curating.hide(passage, action == "hide")
        case "split":
            passage, _second = curating.split(passage, form.cleaned_data["at"])
            messages.success(request, _("Split. This is the first part; the second is in the list."))
        case "release":
            curating.release(passage)
            messages.success(request, _("The next mining will give this passage as the documents have it."))
    return redirect(passage)


def _is_as_seen(passage: Passage, seen: int | None) -> bool:
    return seen in (None, passage.curation_id or 0)


def _rename(request: Request, passages: QuerySet[Passage], name: str, seen: int | None) -> HttpResponse:
    """Where a colleague was quicker, the editor gets back what they typed."""
    if (passage := passages.first()) and (_is_as_seen(passage, seen) or passage.name == name):
        with suppress(Refusal):
            return redirect(curating.rename(passage, name))
    if not (passage := passages.first()):
        raise Refusal(
            Message(
                "This passage was merged or mined anew meanwhile, so the name “%(name)s” is not saved.",
                {"name": name},
            )
        )
    context = {"collection": passage.collection, "passage": passage, "name": name}
    return render(request, "passages/overtaken.html", context)


def download(request: Request, pk: int, key: str) -> FileResponse:
    passage, format = _passage_for(request, pk, key), request.GET.get("format", "svg")
    if format == "dot":
        data = drawing.to_dot(passage.graph, _view(request), all_edges=True).encode()
    elif format not in ("svg", "png"):
        raise Http404
    elif drawn := drawings.drawing_of(passage, _view(request)):
        data = drawing.render(drawn.laid_out, "png" if format == "png" else "svg")
    else:
        drawings.draw_large_later(passage.collection)
        raise Refusal(Message("This graph is still being drawn. Try again in a moment."))
    AuditEntry.record(request.user, AuditEntry.Action.EXPORTED, f"{key}.{format}", passage.collection)
    return FileResponse(
        io.BytesIO(data), as_attachment=True, filename=f"{slugify(passage.name) or key}.{format}"
    )
