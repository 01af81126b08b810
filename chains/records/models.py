"""What a file came with and what editors decided; apart from these, what Juver worked out."""

from typing import Self

from django.db import models
from django.utils.translation import gettext_lazy as _

from chains.models import Review
from chains.records.rules import RULES
from corpus.models import Document
from corpus.models.fields import NormsField
from corpus.reading.record import Field


class RecordSettings(models.Model):
    """There is one row."""

    switched_off = models.JSONField(default=list)
    revision = models.PositiveIntegerField(default=0)  # raised to have all subjects suggested anew
    learned_until = models.PositiveBigIntegerField(default=0)  # the last `FieldReview` at that time

    def __str__(self) -> str:
        return "settings of the record"

    @classmethod
    def current(cls) -> Self:
        return cls.objects.filter(pk=1).first() or cls(pk=1)

    @classmethod
    def locked(cls) -> Self:
        """Whoever writes links holds it, or two decisions that arrive at once would miss each other."""
        return cls.objects.select_for_update().get_or_create(pk=1)[0]

    @property
    def kept(self) -> list[Field]:
        off = {*self.switched_off, *[Field.HEADNOTE_KIND] * (Field.HEADNOTE in self.switched_off)}
        return [field for field in RULES if field not in off]


class VocabularyEntry(models.Model):
    """A descriptor of the house's list of fields of law, or of its thesaurus."""

    class List(models.TextChoices):
        FIELDS_OF_LAW = "fields_of_law", _("List of fields of law")
        KEYWORDS = "keywords", _("Thesaurus")

    field = models.CharField(max_length=20, choices=List, db_index=True)
    name = models.TextField()
    synonyms = models.JSONField(default=list)
    notation = models.TextField(blank=True)
    norms = NormsField()
    imported_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name


class PrintedRecord(models.Model):
    """The fields that a decision's file stated, or a list since."""

    document = models.OneToOneField(Document, models.CASCADE, primary_key=True, related_name="+")
    values = models.JSONField()  # by field
    in_text = models.JSONField(default=list)  # the fields that were read from the text, and so follow it

    def __str__(self) -> str:
        return f"printed record of document {self.pk}"


class FieldReview(models.Model):
    """A field in an entry of the history. It counts for as long as that entry is an approval."""

    review = models.ForeignKey(Review, models.CASCADE, related_name="fields")
    field = models.CharField(max_length=20)
    values = models.JSONField()
    before = models.JSONField()  # what the editor started from

    class Meta:
        indexes = [models.Index(fields=["field", "review"])]

    def __str__(self) -> str:
        return f"{self.field} in review {self.review_id}"


class Annotation(models.Model):
    """What Juver found in a decision's text. It may be replaced at any time."""

    document = models.OneToOneField(Document, models.CASCADE, primary_key=True, related_name="annotation")
    revision = models.PositiveIntegerField()  # of the settings
    lacking = models.PositiveSmallIntegerField(default=0)  # the `bits` of those fields, for the queue
    basis = models.CharField(max_length=100)  # names the approvals that it learned from, once it is opened
    printed = models.JSONField()  # by field, the values that the text labels as such
    suggested = models.JSONField()  # by field, each `SuggestedValue` as a list

    class Meta:
        indexes = [models.Index(fields=["document", "revision", "lacking"])]

    def __str__(self) -> str:
        return f"annotation of document {self.pk}"


class RecordKey(models.Model):
    """Finds decisions by their own names, by those that they refer to, and by their fields of law."""

    OWN = "own"  # in place of a field: its docket numbers, ECLI and reporters

    document = models.ForeignKey(Document, models.CASCADE, related_name="+")
    field = models.CharField(max_length=20)
    key = models.CharField(max_length=200)
    reference = models.TextField(blank=True)

    class Meta:
        indexes = [models.Index(fields=["field", "key", "document"])]

    def __str__(self) -> str:
        return self.key


class Link(models.Model):
    """One stored decision cites another, or had it as a prior instance. Either may be restricted."""

    source = models.ForeignKey(Document, models.CASCADE, related_name="+")
    target = models.ForeignKey(Document, models.CASCADE, related_name="+")
    field = models.CharField(max_length=20)
    decision = models.TextField()  # the same for all files of the source, so that they count once

    def __str__(self) -> str:
        return f"link from document {self.source_id} to {self.target_id}"
