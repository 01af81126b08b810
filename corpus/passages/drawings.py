"""Keeps each graph's layouts. A small one is made when first asked for, a large one by a job."""

from contextlib import suppress

from django.db import IntegrityError, transaction

from corpus.jobs import runner
from corpus.jobs.tasks import task
from corpus.models import Collection, Job
from corpus.passages.mining import drawing
from corpus.passages.mining.drawing import View
from corpus.passages.models import Drawing, Passage
from corpus.text.messages import Message

SMALL = 25  # sentences; laid out in some tens of milliseconds
VIEWS: tuple[View, ...] = ("text", "ids")


def drawing_of(passage: Passage, view: View) -> Drawing | None:
    """None while a large graph waits for its job."""
    found = passage.drawings.filter(view=view).first()
    return found or (_draw(passage, view) if passage.size <= SMALL else None)


def draw_large_later(collection: Collection) -> Job:
    return runner.enqueue(draw_large, Message("Drawing large graphs"), collection=collection)


@task("draw-graphs")
def draw_large(job: Job) -> None:
    assert job.collection
    passages = Passage.objects.of(job.collection).filter(size__gt=SMALL).order_by("-documents")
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
