from collections.abc import Iterable
from dataclasses import fields
from functools import cached_property
from typing import Any, Self

from django.db import models
from django.db.models import Q
from django.db.models.functions import Upper
from django.urls import reverse
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _

from corpus.models.collections import Collection
from corpus.models.fields import NormsField
from corpus.models.uploads import Upload
from corpus.models.users import User
from corpus.norms.norm import Citation, Norm
from corpus.reading.document import Body, MarginNumber, Metadata, Page, Repair, Section, Span
from corpus.reading.unsure import notices_of, unsure_of
from corpus.text.courts import cited_court
from corpus.text.dockets import docket_key
from corpus.text.identity import DecisionId
from corpus.text.messages import Message

FORMAT_NAMES = {
    "bayernrecht-xml": "XML (BAYERN.RECHT)",
    "docx": "Word",
    "html": _("Web page"),
    "image": _("Image"),
    "jsonl": "JSON Lines",
    "legaldocml": "LegalDocML",
    "odt": "OpenDocument",
    "pdf": "PDF",
    "publisher-xml": _("Publisher XML"),
    "rii-xml": "XML (Rechtsprechung im Internet)",
    "rtf": "RTF",
    "text": _("Text"),
}


class DocumentQuerySet(models.QuerySet["Document"]):
    def kept(self) -> Self:
        """Those that are not in the trash."""
        return self.filter(deleted_at=None, collection__in=Collection.objects.kept())

    def visible_to(self, user: User) -> Self:
        return self.filter(deleted_at=None, collection__in=Collection.objects.visible_to(user))

    def numbered(self, numbers: Iterable[str]) -> Self:
        """Those that may have one of these docket numbers: all joined cases are among them."""
        return self.filter(Q(docket_key__in=numbers) | Q(docket_key__contains=" "))

    def unsure(self) -> Self:
        """Those with something in `Document.unsure`."""
        is_open = Q(court="") | Q(date=None) | Q(docket="") | ~Q(doubts=[])
        return self.filter(is_open, kind=Document.Kind.DECISION, has_text=True)


class Document(models.Model):
    """What lists show of a document. Its text is in `content`, so that these rows stay small."""

    class Kind(models.TextChoices):
        DECISION = "decision", _("Decision")
        CONTRACT = "contract", _("Contract")

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="documents")
    upload = models.ForeignKey(Upload, models.SET_NULL, null=True, related_name="documents")
    identifier = models.TextField()  # the `id` of all output
    source = models.TextField()
    format = models.CharField(max_length=30)
    fingerprint = models.CharField(max_length=64)
    original = models.CharField(max_length=64, db_index=True)  # its file or row in `corpus.ingest.originals`
    kind = models.CharField(_("kind"), max_length=10, choices=Kind)
    has_text = models.BooleanField()  # false for a reference entry
    court = models.TextField(_("court"), blank=True)
    chamber = models.TextField(_("chamber"), blank=True)
    date = models.DateField(_("date"), null=True, blank=True)
    docket = models.TextField(_("docket number"), blank=True)
    docket_key = models.CharField(max_length=200, db_index=True)
    ecli = models.TextField("ECLI", blank=True)
    decision_type = models.TextField(_("type of decision"), blank=True)
    title = models.TextField(_("title"), blank=True)
    headnote = models.TextField(_("headnote"), blank=True)
    doubts = models.JSONField(default=list)  # which of court, date and docket may be misread
    printed_chain = NormsField()  # the one that came with the document, or from a list
    listed_at = models.DateTimeField(null=True)  # when the latest list that names it was sent
    created_at = models.DateTimeField(auto_now_add=True)
    deleted_at = models.DateTimeField(null=True, blank=True)

    objects = DocumentQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint("collection", "fingerprint", name="a_file_is_stored_once")]
        indexes = [
            models.Index(fields=["collection", "deleted_at", "kind", "has_text"]),
            models.Index(fields=["date", "court"]),
            models.Index(Upper("court"), name="courts"),  # tells PostgreSQL how many a filter lets through
            models.Index(fields=["deleted_at"], condition=Q(deleted_at__isnull=False), name="trash"),
        ]

    def __str__(self) -> str:
        """The way that lawyers cite it. Contracts from one template differ only in their files' names."""
        if self.kind == self.Kind.CONTRACT and self.title and slugify(self.identifier) != slugify(self.title):
            return f"{self.title} – {self.identifier}"
        if self.kind == self.Kind.CONTRACT or not self.docket:
            return self.title or self.identifier
        date = f"{self.date:%d.%m.%Y}" if self.date else ""
        return " – ".join(filter(None, [", ".join(filter(None, [self.court, date])), self.docket]))

    def get_absolute_url(self) -> str:
        """The settings replace this, through `ABSOLUTE_URL_OVERRIDES`."""
        return reverse("corpus:document", args=[self.pk])

    @property
    def subtitle(self) -> str:
        """The title, unless that is what the document goes by."""
        return self.title if self.kind == self.Kind.DECISION and self.docket else ""

    @property
    def audit_name(self) -> str:
        """The log outlasts a purge, so it gets no title and no file name."""
        return f"#{self.pk} {self.docket}".strip()

    @property
    def format_name(self) -> str:
        return str(FORMAT_NAMES.get(self.format, self.format))

    @property
    def is_reviewable(self) -> bool:
        return self.kind == self.Kind.DECISION and self.has_text

    @property
    def metadata(self) -> Metadata:
        return Metadata(**{field.name: getattr(self, field.name) for field in fields(Metadata)})

    @property
    def unsure(self) -> tuple[str, ...]:
        """Which of court, date and docket are missing or doubtful."""
        named = Metadata(court=self.court, date=self.date, docket=self.docket)
        return unsure_of(named, self.doubts) if self.is_reviewable else ()

    @property
    def unsure_notices(self) -> list[Message]:
        return notices_of(self.unsure, self.doubts)

    @property
    def decision_id(self) -> DecisionId:
        return DecisionId.of(self.court, self.docket, self.date)

    def describe(self, metadata: Metadata) -> None:
        for field in fields(Metadata):
            setattr(self, field.name, getattr(metadata, field.name))
        # Both are indexed, and PostgreSQL refuses an overlong entry.
        self.court, self.docket_key = cited_court(metadata.court)[:500], docket_key(metadata.docket)[:200]

    def twins(self) -> DocumentQuerySet:
        """Other files of the same decision, also those that name no court."""
        if not (own := self.decision_id).key:
            return Document.objects.none()
        others = Document.objects.numbered(own.docket.numbers).filter(date=self.date).exclude(pk=self.pk)
        names = others.only("court", "docket", "date")
        return others.filter(pk__in=[other.pk for other in names if not own.contradicts(other.decision_id)])


class PurgedFile(models.Model):
    """What was removed for good leaves its hash, to know it by in a backup or a repeated import."""

    collection = models.ForeignKey(Collection, models.SET_NULL, null=True, related_name="purged_files")
    fingerprint = models.CharField(max_length=64, db_index=True)
    purged_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.fingerprint


class Content(models.Model):
    """A document's text, with its structure as offsets."""

    OFFSETS: dict[str, Any] = {
        "sections": Section,
        "headings": Span,
        "margin_numbers": MarginNumber,
        "sentences": Span,
        "pages": Page,
        "doubtful": Span,
        "repairs": Repair,
    }

    document = models.OneToOneField(Document, models.CASCADE, primary_key=True, related_name="content")
    revision = models.PositiveIntegerField(default=0)  # counts the corrections of the text
    notices = models.JSONField(default=list)
    structure = models.JSONField()
    text = models.TextField()

    def __str__(self) -> str:
        return f"content of document {self.pk}"

    @classmethod
    def columns(cls, body: Body) -> dict[str, Any]:
        """The values that `body` is read back from. A norm stands once, however often it is cited."""
        numbers: dict[Norm, int] = {}
        structure = {name: getattr(body, name) for name in cls.OFFSETS}
        structure["citations"] = [
            (start, end, [numbers.setdefault(norm, len(numbers)) for norm in norms])
            for start, end, norms in body.citations
        ]
        structure["norms"] = [norm.as_json() for norm in numbers]
        return {"text": body.text, "structure": structure}

    @property
    def citations(self) -> tuple[Citation, ...]:
        norms = [Norm.from_json(norm) for norm in self.structure["norms"]]
        return tuple(
            Citation(start, end, tuple(norms[number] for number in numbers))
            for start, end, numbers in self.structure["citations"]
        )

    @cached_property
    def body(self) -> Body:
        return Body(
            text=self.text,
            citations=self.citations,
            **{name: tuple(map(kind._make, self.structure[name])) for name, kind in self.OFFSETS.items()},
        )
