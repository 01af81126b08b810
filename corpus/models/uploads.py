from typing import Self

from django.db import models

from corpus.models.collections import Collection
from corpus.models.fields import MessageField
from corpus.models.jobs import Job
from corpus.models.users import User


class UploadQuerySet(models.QuerySet["Upload"]):
    def being_read(self) -> Self:
        return self.filter(is_read=False, job__in=Job.objects.unfinished())


class Upload(models.Model):
    """A file as an editor sent it: one document, or many."""

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="uploads")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    job = models.ForeignKey(Job, models.RESTRICT, related_name="uploads")
    name = models.TextField()
    size = models.PositiveBigIntegerField()
    fingerprint = models.CharField(max_length=64, db_index=True)  # names the original in storage
    stored = models.PositiveIntegerField(default=0)  # documents that it added
    known = models.PositiveIntegerField(default=0)  # documents that the collection had already
    deleted = models.PositiveIntegerField(default=0)  # documents that stay in the trash
    attached = models.PositiveIntegerField(default=0)  # rows of a list that changed a decision
    is_read = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = UploadQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name


class UploadPart(models.Model):
    """What came of reading one part of an archive. It is kept until the whole is read."""

    job = models.OneToOneField(Job, models.CASCADE, primary_key=True, related_name="+")
    seen = models.PositiveIntegerField()  # documents, new or not
    deleted = models.PositiveIntegerField()
    lists = models.JSONField()  # the fingerprints of its lists of chains, which are applied at the end

    def __str__(self) -> str:
        return f"result of job {self.pk}"


class UploadFailure(models.Model):
    """A part of an upload that could not be read."""

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="failures")
    source = models.TextField()
    cause = MessageField()
    awaits = models.CharField(max_length=200, default="", db_index=True)  # a list's row: what it looks for

    def __str__(self) -> str:
        return f"{self.source}: {self.cause}"
