"""The index. All of it can be rebuilt from documents and chains; the words are in `fulltext`'s tables."""

import datetime

from django.db import models
from django.utils.translation import gettext_lazy as _

from corpus.models import Collection, Document

KEY_BITS = 32
IN_RANGE = 99  # a § inside a chain's range is found, but no list counts it as a norm of the chain


def day_number(date: datetime.date | None) -> int:
    return date.year * 10_000 + date.month * 100 + date.day if date else 0


def stamp_of(document: Document) -> int:
    return day_number(document.date) << KEY_BITS | document.pk


class Entry(models.Model):
    """What a document is filtered, counted and sorted by: a row so narrow that all can be read at once."""

    class Kind(models.TextChoices):
        DECISION = "decision", _("Decision")
        REFERENCE = "reference", _("Reference entry")
        CONTRACT = "contract", _("Contract")

    class Status(models.TextChoices):
        APPROVED = "approved", _("Approved")
        PRINTED = "printed", _("As printed")
        SUGGESTED = "suggested", _("Suggestion")
        NONE = "none", _("No chain")

    document = models.OneToOneField(Document, models.CASCADE, primary_key=True, related_name="+")
    collection = models.ForeignKey(Collection, models.CASCADE, related_name="+", db_index=False)
    kind = models.CharField(max_length=10, choices=Kind)
    status = models.CharField(max_length=10, choices=Status, default=Status.NONE)  # of its chain
    court = models.CharField(max_length=200)
    stamp = models.PositiveBigIntegerField()  # sorts by date, and holds the key: see `stamp_of`

    class Meta:
        indexes = [models.Index(fields=["collection", "kind", "status", "court", "stamp"])]

    def __str__(self) -> str:
        return f"entry of document {self.pk}"


class ChainNorm(models.Model):
    """A norm of a chain, or one of its parents up to the law: so a search for the parent finds it too."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="+", db_index=False)
    place = models.CharField(max_length=200)  # as `keys.NormKey` has them
    law = models.CharField(max_length=200)
    steps = models.PositiveSmallIntegerField()  # below the law: 1 for a §; or IN_RANGE
    text = models.CharField(max_length=200)

    class Meta:
        indexes = [
            models.Index(fields=["place", "law", "document"]),
            models.Index(fields=["law", "steps", "text", "document"]),
            models.Index(fields=["document", "steps", "text"]),
        ]

    def __str__(self) -> str:
        return self.text


class LikelyNorm(models.Model):
    """A norm, or a parent of it, that the model thought likely but left out of a suggested chain."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="+")
    place = models.CharField(max_length=200)
    law = models.CharField(max_length=200)

    class Meta:
        indexes = [models.Index(fields=["place", "law", "document"])]

    def __str__(self) -> str:
        return f"{self.place} {self.law}"
