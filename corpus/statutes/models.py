from typing import Self

from django.db import models
from django.utils import timezone

from corpus.models import Collection


class StatuteVersionQuerySet(models.QuerySet["StatuteVersion"]):
    def current(self) -> Self:
        """The latest version of each law."""
        return self.filter(is_current=True)


class StatuteVersion(models.Model):
    """One wording of a law. Dates are ISO, and empty where the file had none."""

    law = models.CharField(max_length=200, db_index=True)  # as in `Norm.law`
    title = models.TextField()
    enacted = models.CharField(max_length=10)
    changed = models.CharField(max_length=10)  # by the last amendment that it includes
    published = models.CharField(max_length=10)  # by the portal, so it still held on that day
    status = models.TextField()
    is_current = models.BooleanField()
    needs_import = models.BooleanField(default=False)  # an earlier Juver read it, and lost provisions
    fingerprint = models.CharField(max_length=64, db_index=True)  # of the file
    digest = models.CharField(max_length=64)  # of its provisions
    provision_count = models.PositiveIntegerField()
    imported_at = models.DateTimeField(default=timezone.now)

    objects = StatuteVersionQuerySet.as_manager()

    class Meta:
        ordering = ["law", "enacted", "changed", "published", "pk"]

    def __str__(self) -> str:
        return f"{self.law} of {self.changed}"


class Provision(models.Model):
    """A §, an article or an annex that is in force. Primary keys follow the order of the law."""

    version = models.ForeignKey(StatuteVersion, models.CASCADE, related_name="provisions", db_index=False)
    place = models.CharField(max_length=200)  # "§ 823", "Art. 229 § 5"
    heading = models.TextField()
    heading_key = models.CharField(max_length=200)  # folded, for completion
    division = models.TextField()
    numbers = models.JSONField()  # of its Absätze, so that a check need not load the wording
    subsections = models.JSONField()  # [number, text] for each

    class Meta:
        constraints = [models.UniqueConstraint(fields=["version", "place"], name="one_provision_per_place")]
        # A search in headings reads only this index, and not the much larger table.
        indexes = [models.Index(fields=["heading_key", "version", "place"], name="provision_headings")]

    def __str__(self) -> str:
        return f"{self.place} in version {self.version_id}"


class Download(models.Model):
    """A file that was fetched and taken in, so that an interrupted run can go on."""

    url = models.TextField()
    collection = models.ForeignKey(Collection, models.CASCADE, null=True, related_name="+")  # none: a law
    fetched_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return self.url
