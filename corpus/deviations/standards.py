"""Loads what a collection's documents are checked against, and keeps it at hand."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from django.db import transaction

from corpus.deviations.checking.check import HiddenText, StandardText
from corpus.deviations.checking.decisions import Formulae
from corpus.deviations.checking.house import HouseRule
from corpus.deviations.checking.learning import learn_families
from corpus.deviations.checking.outline import numbering
from corpus.deviations.checking.results import Checked
from corpus.deviations.checking.standard import Family, ReferenceSentence
from corpus.deviations.models import LearnedFamilies
from corpus.deviations.stamps import Stamps, stamps_of, templates_of
from corpus.jobs import locks
from corpus.models import Collection, Content, Document
from corpus.passages.mining.sources import identities
from corpus.passages.models import Mining
from corpus.reading.document import TENOR, Body, Kind, ParsedDocument
from corpus.text.messages import Message, Refusal


class MinedStandard:
    """What the mined documents have in common. Each part is loaded when a check first needs it."""

    def __init__(self, mining: Mining) -> None:
        self.mining, self.counted_as = mining, mining.counted_as
        kept = Document.objects.kept().filter(collection=mining.collection_id, template=None)
        counted = set(self.counted_as.values())
        self.members: dict[str, set[int]] = {"contract": set(), "decision": set()}
        for pk, kind in kept.values_list("pk", "kind"):
            if pk in counted:
                self.members[kind].add(pk)

    @cached_property
    def formulae(self) -> Formulae:
        chosen, sentences = self.mining.references(), []
        for row in self.mining.sentences.order_by("number") if self.members["decision"] else ():
            holders = ((w.text, w.documents & self.members["decision"]) for w in row.standard.wordings)
            if wordings := {text: documents for text, documents in holders if documents}:
                sentences.append(
                    ReferenceSentence.of(
                        wordings, row.standard.is_heading, row.number, chosen.get(row.number, "")
                    )
                )
        return Formulae(sentences)

    @cached_property
    def families(self) -> list[Family]:
        if not (members := frozenset(self.members["contract"])):
            return []
        with locks.exclusive(f"families {self.mining.collection_id}"):
            learned = LearnedFamilies.objects.filter(
                mining=self.mining, format=LearnedFamilies.FORMAT
            ).first()
            stored = learned.families if learned else self._learn(members)
        chosen = self.mining.references()
        return [Family.from_json(family, members, chosen) for family in stored]

    def _learn(self, members: frozenset[int]) -> list[dict[str, object]]:
        mined = {
            wording.text[numbering(wording.text, row.standard.is_heading)[0] :]: row.number
            for row in self.mining.sentences.order_by("-number")
            for wording in row.standard.wordings
        }
        contents = Content.objects.filter(
            document__collection=self.mining.collection_id, document__kind="contract"
        )
        bodies = ((c.pk, c.body) for c in contents.order_by("pk").iterator(200) if c.pk in members)
        titles = dict(contents.values_list("pk", "document__title"))
        stored = [family.as_json() for family in learn_families(bodies, mined, titles)]
        with transaction.atomic():  # a purged document's text must not come back
            is_whole = members <= set(contents.filter(document__deleted_at=None).values_list("pk", flat=True))
            if is_whole and Mining.objects.select_for_update().filter(pk=self.mining.pk).exists():
                values = {"format": LearnedFamilies.FORMAT, "families": stored}
                LearnedFamilies.objects.update_or_create(mining=self.mining, defaults=values)
        return stored


@dataclass(frozen=True)
class Standard:
    collection: Collection
    stamps: Stamps
    mined: MinedStandard | None

    def check(self, document: ParsedDocument) -> Checked:
        return self._check(document.body, document.kind, identities(document.body, document.metadata))

    def check_stored(self, document: Document) -> Checked:
        if document.pk in self._templates:
            return Checked()
        body = document.content.body
        return self._check(body, document.kind, identities(body, document.metadata), document.pk)

    def _check(self, body: Body, stated: str, names: list[str], stored_as: int = 0) -> Checked:
        counted_as = self.mined.counted_as if self.mined else {}
        own = frozenset(filter(None, [stored_as, *map(counted_as.get, names)]))
        if self._kind(body, stated) == "decision":
            formulae = self.mined.formulae if self.mined else Formulae([])
            return StandardText((), (), self.house_clauses, formulae, self._hidden).check(
                body, "decision", own
            )
        families, templates = self.mined.families if self.mined else [], list(self._templates.values())
        return StandardText(families, templates, self.house_clauses, hidden=self._hidden).check(
            body, "contract", own
        )

    def _kind(self, body: Body, stated: str) -> Kind:
        """A few sentences do not show what they are from; then the collection does."""
        members = self.mined.members if self.mined else {}
        if stated == "contract":
            has_contracts = members.get("contract") or self._templates
            is_decision = bool(members.get("decision")) and not has_contracts and not body.headings
        else:
            has_tenor = any(section.name == TENOR for section in body.sections)
            is_decision = bool(members.get("decision") or has_tenor or body.margin_numbers)
        return "decision" if is_decision else "contract"

    @cached_property
    def house_clauses(self) -> list[HouseRule]:
        from corpus.reading.parse import parse_text

        clauses = self.collection.house_clauses.all()
        return [
            HouseRule(clause.pk, clause.name, parse_text(clause.text, "contract").body) for clause in clauses
        ]

    @cached_property
    def _templates(self) -> dict[int, Family]:
        return {document.pk: as_template(document) for document in templates_of(self.collection)}

    @cached_property
    def _hidden(self) -> HiddenText:
        if not self.mined or not self.mined.mining.passages.filter(curation__hidden=True).exists():
            return HiddenText()
        passages = list(self.mined.mining.passages.select_related("curation"))
        return HiddenText(
            {node.id for passage in passages if passage.is_hidden for node in passage.graph.nodes},
            {link for passage in passages if not passage.is_hidden for link in passage.graph.links},
        )


def standard_of(collection: Collection) -> Standard | None:
    """None before the collection is mined, or has a template or a house clause."""
    stamps = stamps_of(collection)
    return _load(collection, stamps) if stamps else None


def required_standard(collection: Collection) -> Standard:
    """An empty list would say that all is well."""
    if standard := standard_of(collection):
        return standard
    raise Refusal(Message("This collection has no standard text yet. Mine its passages first."))


@lru_cache(maxsize=4)
def _load(collection: Collection, stamps: Stamps) -> Standard:
    return Standard(collection, stamps, _mined(collection, stamps.members))


@lru_cache(maxsize=4)
def _mined(collection: Collection, members: str) -> MinedStandard | None:
    mining = Mining.current(collection)
    return MinedStandard(mining) if mining else None


def as_template(document: Document) -> Family:
    return Family.prescribed(str(document), document.content.body)
