"""What opens beside a graph: a node's template, wordings and documents, or an edge's occurrences."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.core.paginator import Page
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from corpus.accounts.access import Request, collection_for, editors_only
from corpus.models import Document
from corpus.pages.paging import page_of
from corpus.passages import curating
from corpus.passages.mining.keys import digest
from corpus.passages.mining.redline import RedlineRun, redline, variant_redline
from corpus.passages.mining.standard import Form, Use, Wording
from corpus.passages.mining.templates import template
from corpus.passages.models import Mining, Passage, Sentence
from corpus.text.messages import Message, Refusal

PAGE = 15
EXAMPLES = 3  # documents named beside each variant
OTHER_VALUES = 8  # wordings under a variant; the list of documents has them all


class ShownWording(NamedTuple):
    redline: list[RedlineRun]
    digest: str
    is_reference: bool


def _sentence_for(request: Request, pk: int, number: int) -> Sentence:
    collection = collection_for(request.user, pk)
    current = Sentence.objects.filter(mining__in=[Mining.current(collection)])
    found = current.select_related("reference").filter(number=number).first()
    if found and (trashed := set(collection.documents.exclude(deleted_at=None).values_list("pk", flat=True))):
        found.standard = found.standard.without(trashed)
    if not found or not found.standard.forms:
        raise Refusal(Message("This sentence is no longer among the collection’s standard sentences."))
    return found


def _shown(sentence: Sentence, text: str, compare: Any = variant_redline) -> ShownWording:
    return ShownWording(compare(sentence.text, text), digest(text, exactly=True), text == sentence.text)


def _by_values(form: Form, reference: str) -> list[tuple[str, int]]:
    """A wording for each way to fill the form's slots, with its documents. The reference leads."""
    groups: dict[tuple[str, ...], list[Wording]] = {}
    for wording in sorted(form.wordings, key=lambda wording: wording.text != reference):
        groups.setdefault(wording.values, []).append(wording)
    return [(same[0].text, len({use.document for w in same for use in w.uses})) for same in groups.values()]


def _variant(sentence: Sentence, form: Form) -> dict[str, Any]:
    (first, _), *others = _by_values(form, sentence.text)
    others.sort(key=lambda other: -other[1])
    return {
        "documents": len(form.documents),
        "shown": _shown(sentence, first),
        "other_values": [(_shown(sentence, text, redline), count) for text, count in others[:OTHER_VALUES]],
        "values": len(others),
    }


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
        context["uses"] = [(documents.get(use.document), use, _shown(sentence, text)) for use, text in page]
    else:
        page = page_of(request, standard.forms, PAGE)
        examples = [[use for w in form.wordings[:EXAMPLES] for use in w.uses][:EXAMPLES] for form in page]
        documents = _documents(request, [use for uses in examples for use in uses])
        context["variants"] = [
            _variant(sentence, form)
            | {"examples": [(documents[use.document], use) for use in uses if use.document in documents]}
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
