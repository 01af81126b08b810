"""What editors do to passages. Each change shows at once, and is kept for every later mining."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager

from django.db import transaction

from corpus.jobs import locks
from corpus.models import Collection
from corpus.passages import propositions
from corpus.passages.describing import describe
from corpus.passages.events import standard_changed
from corpus.passages.mining import grouping
from corpus.passages.mining.keys import digest
from corpus.passages.mining.standard import Link
from corpus.passages.models import Curation, Mining, Passage, ReferenceWording, Sentence
from corpus.text.messages import Message, Refusal

CHANGED_MEANWHILE = Message("The passages have changed meanwhile. Reload the page and try again.")


def decisions_locked(collection: Collection) -> AbstractContextManager[bool]:
    return locks.exclusive(f"passages {collection.pk}")


@contextmanager
def _changing(mining: Mining, *passages: Passage) -> Iterator[None]:
    """Refuses where a new mining, or a colleague's change, has replaced what the editor saw."""
    with decisions_locked(mining.collection), transaction.atomic():
        seen = {passage.pk: passage.curation_id for passage in passages}
        stored = dict(Passage.objects.filter(pk__in=seen).values_list("pk", "curation"))
        if mining != Mining.current(mining.collection) or stored != seen:
            raise Refusal(CHANGED_MEANWHILE)
        yield


def rename(passage: Passage, name: str) -> Passage:
    with _changing(passage.mining, passage):
        return _replace([passage], passage.graph.links, name, passage.is_hidden)


def hide(passage: Passage, hidden: bool) -> Passage:
    with _changing(passage.mining, passage):
        changed = _replace([passage], passage.graph.links, passage.name, hidden)
        standard_changed(passage.collection)
        return changed


def merge(passages: Sequence[Passage]) -> Passage:
    if len(passages) < 2:
        raise Refusal(Message("Choose at least two passages to merge."))
    links = [link for passage in passages for link in passage.graph.links]
    names = dict.fromkeys(passage.name for passage in passages if passage.name)
    hidden = {passage.is_hidden for passage in passages}
    with _changing(passages[0].mining, *passages):
        merged = _replace(passages, links, " / ".join(names)[:200], all(hidden))
        if len(hidden) > 1:
            standard_changed(merged.collection)
        return merged


def split(passage: Passage, at: int) -> tuple[Passage, Passage]:
    """The first part keeps the name."""
    before, after = grouping.split(passage.graph, at)
    if not before or not after:
        raise Refusal(Message("A passage can be split only at a sentence inside it."))
    with _changing(passage.mining, passage):
        first = _replace([passage], before, passage.name, passage.is_hidden)
        return first, _add(passage.mining, after, "", passage.is_hidden)


def release(passage: Passage) -> None:
    """Forget its name and shape. The next mining gives it as the documents have it."""
    with _changing(passage.mining, passage):
        Curation.objects.filter(pk=passage.curation_id or 0).delete()
        if passage.is_hidden:
            standard_changed(passage.collection)


def choose_reference(sentence: Sentence, wording: str) -> None:
    """`wording` is the digest of one of the sentence's wordings, or empty for the most frequent."""
    mining, standard = sentence.mining, sentence.standard
    texts = {digest(known.text, exactly=True): known.text for known in standard.wordings}
    if wording and wording not in texts:
        raise Refusal(CHANGED_MEANWHILE)
    with _changing(mining):
        if not Sentence.objects.filter(pk=sentence.pk, reference=sentence.reference_id).exists():
            raise Refusal(CHANGED_MEANWHILE)
        ReferenceWording.objects.filter(pk=sentence.reference_id or 0).delete()
        sentence.reference = None
        if wording:
            anchor = [digest(texts[wording]), *grouping.anchor(standard)]
            sentence.reference = mining.collection.reference_wordings.create(
                anchor=anchor, text=texts[wording]
            )
        sentence.save(update_fields=["reference"])
        for passage in mining.passages.holding(sentence.number):
            passage.delete()
            _describe(mining, passage.graph.links, passage.curation).save()
        propositions.refresh(mining, [sentence.number])
        standard_changed(mining.collection)


def _replace(passages: Sequence[Passage], links: list[Link], name: str, hidden: bool) -> Passage:
    mining = passages[0].mining
    Passage.objects.filter(pk__in=[passage.pk for passage in passages]).delete()
    Curation.objects.filter(pk__in=[passage.curation_id or 0 for passage in passages]).delete()
    return _add(mining, links, name, hidden)


def _add(mining: Mining, links: list[Link], name: str, hidden: bool) -> Passage:
    claim = grouping.claim(links, mining.standard(id for link in links for id in link))
    passage = _describe(
        mining, links, mining.collection.curations.create(name=name, hidden=hidden, claim=claim)
    )
    passage.save()
    return passage


def _describe(mining: Mining, links: list[Link], curation: Curation | None) -> Passage:
    from corpus.passages.mining.assembly import assemble

    sentences = mining.standard(id for link in links for id in link)
    return describe(mining, assemble(links, sentences), sentences, mining.references(), curation)
