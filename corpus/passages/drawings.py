"""Keeps each graph's layouts. A small one is made when first asked for, a large one by a job."""

from contextlib import suppress

from django.db import IntegrityError, transaction

from corpus.jobs import runner
from corpus.jobs.tasks import task
from corpus.models import Collection, Job
from corpus.passages.mining import drawing
from corpus.passages.mining.drawing import View
from corpus.passages.mining.graphs import Graph
from corpus.passages.models import Drawing, Passage
from corpus.text.messages import Message

SMALL, SPARSE = 25, 40  # sentences and edges; laid out in some tens of milliseconds
VIEWS: tuple[View, ...] = ("text", "ids")


def drawing_of(passage: Passage, view: View) -> Drawing | None:
    """None while a large graph waits for its job."""
    found = passage.drawings.filter(view=view).first()
    return found or (_draw(passage, view) if _is_small(passage.graph) else None)


def _is_small(graph: Graph) -> bool:
    return len(graph.nodes) <= SMALL and len(graph.edges) <= SPARSE


def draw_large_later(collection: Collection) -> Job:
    return runner.enqueue(draw_large, Message("Drawing large graphs"), slow=True, collection=collection)


@task("draw-graphs")
def draw_large(job: Job) -> None:
    assert job.collection
    every = Passage.objects.of(job.collection).defer("words").order_by("-documents")
    passages = [passage for passage in every if not _is_small(passage.graph)]
    for done, passage in enumerate(passages):
        job.report(done, len(passages))
        for view in VIEWS:
            if not passage.drawings.filter(view=view).exists():
                _draw(passage, view)


def _draw(passage: Passage, view: View) -> Drawing:
    laid_out = drawing.lay_out(drawing.to_dot(passage.graph, view))
    element = drawing.for_page(drawing.render(laid_out, "svg"), passage.graph)
    made = Drawing(passage=passage, view=view, laid_out=laid_out, element=element)
    with suppress(IntegrityError), transaction.atomic():  # someone was quicker, or the passage is gone
        made.save()
    return made
