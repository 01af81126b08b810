"""Links between stored decisions. A viewer is shown only those between decisions that they may see."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from django.db.models import Count, QuerySet

from chains.records.matching import Agreement, agreement, may_mean
from chains.records.models import Link, RecordKey, RecordSettings
from chains.records.rules import REFERRING
from corpus.caselaw.citation import CaseReference
from corpus.caselaw.parts import parse_reference
from corpus.models import Collection, Document, User
from corpus.reading.record import Field, Record

KEYS_A_QUERY = 900
LONGEST_KEY = 200
NAMES = ("court", "decision_type", "date", "docket", "ecli", "kind", "title", "identifier", "has_text")


class Target(NamedTuple):
    document: Document
    agreement: Agreement

    @property
    def is_contradicted(self) -> bool:
        return self.agreement in (Agreement.OTHER_COURT, Agreement.OTHER_DATE)

    @property
    def is_probable(self) -> bool:
        return self.agreement is Agreement.PROBABLE

    @property
    def has_other_court(self) -> bool:
        return self.agreement is Agreement.OTHER_COURT


def own_reference(document: Document, reporters: Iterable[str] = ()) -> CaseReference:
    return CaseReference(
        document.court, document.decision_type, document.date, document.docket, document.ecli, (*reporters,)
    )


def keys_of(document: Document, record: Record) -> Iterator[RecordKey]:
    reporters = record[Field.REPORTERS].values if Field.REPORTERS in record else ()
    for key in _keys(own_reference(document, reporters)):
        yield RecordKey(document_id=document.pk, field=RecordKey.OWN, key=key, reference="\n".join(reporters))
    for field in filter(record.__contains__, REFERRING):
        for value in record[field].values:
            for key in _keys(parse_reference(value)):
                yield RecordKey(document_id=document.pk, field=field, key=key, reference=value)


def relink(documents: Sequence[Document], keys: Sequence[RecordKey]) -> None:
    """Both ways, once these keys of theirs are stored."""
    Link.objects.filter(source__in=documents).delete()
    Link.objects.filter(target__in=documents).delete()
    own = [row for row in keys if row.field == RecordKey.OWN]
    outgoing = [row for row in keys if row.field in REFERRING]
    pairs = [
        *_joined(outgoing, _rows([RecordKey.OWN], {row.key for row in outgoing})),
        *_joined(_rows(REFERRING, {row.key for row in own}), own),
    ]
    named = Document.objects.only(*NAMES).in_bulk({row.document_id for pair in pairs for row in pair})
    links = {}
    for mention, name in pairs:
        source, target = named[mention.document_id], named[name.document_id]
        decision = _decision(source)
        is_itself = decision == _decision(target)
        stored = own_reference(target, name.reference.splitlines())
        if not is_itself and agreement(parse_reference(mention.reference), stored) is Agreement.SAME:
            links[source.pk, target.pk, mention.field] = decision
    Link.objects.bulk_create(
        Link(source_id=source, target_id=target, field=field, decision=decision)
        for (source, target, field), decision in links.items()
    )


def targets_of(values: Iterable[str], document: Document, user: User) -> dict[str, Target]:
    """For each reference the stored decision that it means, or else one that it contradicts or may mean."""
    references = {value: parse_reference(value) for value in values}
    by_key = defaultdict(list)
    for row in _rows([RecordKey.OWN], {key for each in references.values() for key in _keys(each)}):
        by_key[row.key].append(row)
    found = {row.document_id for rows in by_key.values() for row in rows}
    visible, own = Document.objects.visible_to(user).only(*NAMES), _decision(document)
    others = {pk: other for pk, other in visible.in_bulk(found).items() if _decision(other) != own}
    unnumbered = {value: each for value, each in references.items() if each.date and not each.keys}
    targets = _probable(unnumbered, visible, own)
    for value, reference in references.items():
        candidates = [
            Target(other, agreement(reference, own_reference(other, row.reference.splitlines())))
            for key in _keys(reference)
            for row in by_key[key]
            if (other := others.get(row.document_id))
        ]
        if fitting := [each for each in candidates if each.agreement is not Agreement.NONE]:
            targets[value] = max(fitting, key=_merit)
    return targets


def _probable(
    references: Mapping[str, CaseReference], visible: QuerySet[Document], own: str
) -> dict[str, Target]:
    """Where just one decision fits. Those that the viewer may not see do not count, or that would show."""
    dates = {reference.date for reference in references.values()}
    of_those_days = visible.filter(date__in=dates, kind=Document.Kind.DECISION)
    stored = [(other, own_reference(other)) for other in of_those_days if _decision(other) != own]
    targets = {}
    for value, reference in references.items():
        fitting = [other for other, its_reference in stored if may_mean(reference, its_reference)]
        if len(set(map(_decision, fitting))) == 1:
            targets[value] = max((Target(other, Agreement.PROBABLE) for other in fitting), key=_merit)
    return targets


def referring_to(document: Document, field: Field, user: User) -> list[Document]:
    """The newest first, and one file of each."""
    links = _visible(Collection.objects.visible_to(user)).filter(target=document, field=field)
    sources = dict(links.order_by("-source").values_list("decision", "source"))
    found = Document.objects.only(*NAMES).in_bulk(sources.values()).values()
    return sorted(found, key=lambda source: (str(source.date or ""), source.pk), reverse=True)


def times_cited(collections: QuerySet[Collection], among: Sequence[int] | None = None) -> Mapping[int, int]:
    """By decisions in these collections."""
    if Field.CASES not in RecordSettings.current().kept:
        return {}
    links = _visible(collections).filter(field=Field.CASES)
    links = links if among is None else links.filter(target__in=among)
    return dict(links.values_list("target").annotate(Count("decision", distinct=True)))


def _visible(collections: QuerySet[Collection]) -> QuerySet[Link]:
    return Link.objects.filter(source__collection__in=collections, source__deleted_at=None)


def _decision(document: Document) -> str:
    """The same for all files of one decision."""
    return document.decision_id.key or str(document.pk)


def _merit(target: Target) -> tuple[bool, bool, int]:
    return target.agreement is Agreement.SAME, target.document.has_text, -target.document.pk


def _keys(reference: CaseReference) -> set[str]:
    return {key[:LONGEST_KEY] for key in reference.keys}


def _rows(fields: Sequence[str], keys: Iterable[str]) -> Iterator[RecordKey]:
    rest = iter(keys)
    while batch := list(islice(rest, KEYS_A_QUERY)):
        yield from RecordKey.objects.filter(field__in=fields, key__in=batch)


def _joined(mentions: Iterable[RecordKey], names: Iterable[RecordKey]) -> list[tuple[RecordKey, RecordKey]]:
    by_key = defaultdict(list)
    for name in names:
        by_key[name.key].append(name)
    return [(mention, name) for mention in mentions for name in by_key.get(mention.key, ())]
