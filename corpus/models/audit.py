from django.db import models
from django.utils.translation import gettext_lazy as _

from corpus.models.collections import Collection
from corpus.models.fields import MessageField
from corpus.models.users import User
from corpus.text.messages import Message


class AuditEntry(models.Model):
    """Who did what, and when. It names things, and never holds their text."""

    class Action(models.TextChoices):
        APPROVED = "approved", _("Approved")
        UNDONE = "undone", _("Approval undone")
        EXPORTED = "exported", _("Exported")
        DELETED = "deleted", _("Deleted")
        RESTORED = "restored", _("Restored")
        PURGED = "purged", _("Removed for good")
        RIGHTS = "rights", _("Rights changed")
        PASSWORD = "password", _("Password set")
        RENAMED = "renamed", _("Renamed")
        MODEL = "model", _("Model changed")

    at = models.DateTimeField(auto_now_add=True)
    user = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")  # none: a command or a job
    action = models.CharField(max_length=10, choices=Action)
    subject = models.TextField()  # a name, the same in every language
    detail = MessageField(null=True)
    collection = models.ForeignKey(Collection, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return f"{self.action}: {self.subject}"

    @classmethod
    def record(
        cls,
        user: User | None,
        action: Action,
        subject: str,
        collection: Collection | None = None,
        *,
        detail: Message | None = None,
    ) -> None:
        cls.objects.create(user=user, action=action, subject=subject, collection=collection, detail=detail)
