"""Every check makes its findings anew. Assessments, notes and accepted variants are editors', and stay."""

from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _

from corpus.deviations.checking.findings import Deviation
from corpus.deviations.checking.results import Summary
from corpus.models import Collection, Document, User
from corpus.models.fields import ValueField
from corpus.passages.models import Mining


class DeviationField(ValueField):
    def encode(self, value: Deviation) -> Any:
        return value.as_stored()

    def decode(self, data: Any) -> Deviation:
        return Deviation.from_stored(data)


class SummaryField(ValueField):
    def encode(self, value: Summary) -> Any:
        return value.as_stored()

    def decode(self, data: Any) -> Summary:
        return Summary.from_stored(data)


class Template(models.Model):
    """A contract that editors made the standard for those that resemble it."""

    document = models.OneToOneField(Document, models.CASCADE, primary_key=True, related_name="template")

    def __str__(self) -> str:
        return f"template {self.pk}"


class LearnedFamilies(models.Model):
    """The families of a mining's contracts, as the first check after it learned them."""

    FORMAT = 2  # raise it when their shape or the sketches change

    mining = models.OneToOneField(Mining, models.CASCADE, primary_key=True, related_name="+")
    format = models.PositiveSmallIntegerField()
    families = models.JSONField()

    def __str__(self) -> str:
        return f"families of mining {self.pk}"


class Check(models.Model):
    """Says which standard a document's findings were measured against, and how much of it was compared."""

    document = models.OneToOneField(Document, models.CASCADE, primary_key=True, related_name="standard_check")
    stamp = models.UUIDField()
    clauses = models.CharField(max_length=32, default="")  # the stamp of the house clauses
    is_compared = models.BooleanField(default=True)
    has_house_clause = models.BooleanField(default=False)
    summary = SummaryField(default=Summary)

    def __str__(self) -> str:
        return f"check of document {self.pk}"


class Finding(models.Model):
    """A deviation as the last check found it."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="findings")
    key = models.CharField(max_length=40)
    start = models.PositiveIntegerField(default=0)
    is_listed = models.BooleanField(default=True)  # it is not minor, or an editor has assessed it
    reason = models.CharField(max_length=20)
    score = models.FloatField()
    wording = models.CharField(max_length=24)
    deviation = DeviationField()

    class Meta:
        constraints = [models.UniqueConstraint("document", "key", name="one_finding_a_key")]
        indexes = [
            models.Index(fields=["document", "start"], name="findings_by_place"),
            models.Index(fields=["document"], condition=models.Q(is_listed=True), name="listed_findings"),
        ]

    def __str__(self) -> str:
        return f"finding {self.key}"


class Assessment(models.Model):
    class State(models.TextChoices):
        OPEN = "open", _("Open")
        CONFIRMED = "confirmed", _("Flagged")
        DISMISSED = "dismissed", _("Dismissed")
        ACCEPTED = "accepted", _("Accepted as a variant")

    document = models.ForeignKey(Document, models.CASCADE, related_name="assessments")
    key = models.CharField(max_length=40)
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    quote = models.TextField()  # the document's own words, for when the deviation is no longer found
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint("document", "key", name="one_assessment_a_key")]

    def __str__(self) -> str:
        return f"{self.state}: {self.key}"


class Note(models.Model):
    assessment = models.ForeignKey(Assessment, models.CASCADE, related_name="notes")
    text = models.TextField()
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"note {self.pk}"


class AcceptedVariant(models.Model):
    """A wording that is raised in no document of the collection again. Only its digest is kept."""

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="accepted_variants")
    wording = models.CharField(max_length=24)

    class Meta:
        constraints = [models.UniqueConstraint("collection", "wording", name="a_variant_is_accepted_once")]

    def __str__(self) -> str:
        return self.wording
