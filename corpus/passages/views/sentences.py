"""What opens beside a graph: a node's template, wordings and documents, or an edge's occurrences."""

from collections.abc import Sequence
from typing import Any

from django.core.paginator import Page
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from corpus.accounts.access import Request, collection_for, editors_only
from corpus.models import Document
from corpus.pages.paging import page_of
from corpus.passages import curating
from corpus.passages.mining.keys import digest
from corpus.passages.mining.redline import variant_redline
from corpus.passages.mining.standard import Use
from corpus.passages.mining.templates import template
from corpus.passages.models import Mining, Passage, Sentence
from corpus.text.messages import Refusal

PAGE = 15
EXAMPLES = 3  # documents named beside each variant


def _sentence_for(request: Request, pk: int, number: int) -> Sentence:
    collection = collection_for(request.user, pk)
    mining = Mining.current(collection)
    seen = request.GET.get("mining") or request.POST.get("mining")
    if mining and seen and seen != str(mining.pk):  # each mining numbers its sentences anew
        raise Refusal(curating.CHANGED_MEANWHILE)
    found = get_object_or_404(
        Sentence.objects.select_related("reference"), mining__in=[mining], number=number
    )
    if trashed := set(collection.documents.exclude(deleted_at=None).values_list("pk", flat=True)):
        found.standard = found.standard.without(trashed)
    if not found.standard.forms:
        raise Http404
    return found


def _passages_with(sentence: Sentence) -> list[Passage]:
    holding = sentence.mining.passages.holding(sentence.number).select_related("curation")
    return list(holding.order_by("-documents"))


def _documents(request: Request, uses: Sequence[Use]) -> dict[int, Document]:
    return Document.objects.visible_to(request.user).in_bulk({use.document for use in uses})


def _panel(
    request: Request, name: str, sentence: Sentence, page: Page, context: dict[str, Any]
) -> HttpResponse:
    frame = "passages/panel_fragment.html" if request.htmx else "passages/panel_page.html"
    context |= {"frame": frame, "sentence": sentence, "collection": sentence.mining.collection, "page": page}
    return render(request, f"passages/{name}.html", context)


def sentence(request: Request, pk: int, number: int) -> HttpResponse:
    sentence = _sentence_for(request, pk, number)
    standard, passages = sentence.standard, _passages_with(sentence)
    context: dict[str, Any] = {"parts": template(standard, sentence.text), "passages": passages}
    if passage := next((found for found in passages if found.key == request.GET.get("passage")), None):
        texts = {node.id: node.text for node in passage.graph.nodes}
        edges = sorted(passage.graph.edges, key=lambda edge: -edge.weight)
        context |= {
            "passage": passage,
            "incoming": [(edge, texts[edge.source]) for edge in edges if edge.target == number],
            "outgoing": [(edge, texts[edge.target]) for edge in edges if edge.source == number],
        }
    if request.GET.get("show") == "documents":
        page = page_of(request, [(use, w.text) for w in standard.wordings for use in w.uses], PAGE)
        documents = _documents(request, [use for use, _ in page])
        context["uses"] = [
            (documents.get(use.document), use, variant_redline(sentence.text, text)) for use, text in page
        ]
    else:
        page = page_of(request, standard.forms, PAGE)
        examples = [[use for w in form.wordings[:EXAMPLES] for use in w.uses][:EXAMPLES] for form in page]
        documents = _documents(request, [use for uses in examples for use in uses])
        context["variants"] = [
            {
                "form": form,
                "is_reference": any(wording.text == sentence.text for wording in form.wordings),
                "redline": variant_redline(sentence.text, form.text),
                "digest": digest(form.text, exactly=True),
                "examples": [(documents[use.document], use) for use in uses if use.document in documents],
            }
            for form, uses in zip(page, examples, strict=True)
        ]
    return _panel(request, "sentence", sentence, page, context)


def edge(request: Request, pk: int, number: int, target: int) -> HttpResponse:
    source, following = _sentence_for(request, pk, number), _sentence_for(request, pk, target)
    page = page_of(request, source.standard.uses_before(following.standard), PAGE)
    documents = _documents(request, [use for use, _ in page])
    texts = {use: w.text for row in (source, following) for w in row.standard.wordings for use in w.uses}
    edges = (edge for passage in _passages_with(source) for edge in passage.graph.edges)
    context = {
        "following": following,
        "is_removed": any(edge.removed for edge in edges if edge[:2] == (number, target)),
        "occurrences": [(documents.get(use.document), use, texts[use], texts[after]) for use, after in page],
    }
    return _panel(request, "edge", source, page, context)


@require_POST
@editors_only
def choose_reference(request: Request, pk: int, number: int) -> HttpResponse:
    sentence = _sentence_for(request, pk, number)
    if request.POST.get("seen") not in (None, str(sentence.reference_id or 0)):
        raise Refusal(curating.CHANGED_MEANWHILE)
    curating.choose_reference(sentence, request.POST.get("wording", ""))
    if passage := next((p for p in _passages_with(sentence) if p.key == request.POST.get("passage")), None):
        return redirect(f"{passage.get_absolute_url()}#n{number}")
    return redirect("passages:sentence", pk, number)
