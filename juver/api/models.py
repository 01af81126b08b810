import hashlib
import secrets
from datetime import timedelta

from django.db import models, transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from corpus.models import AuditEntry, User
from corpus.text.messages import Message

USE_NOTED_EVERY = timedelta(hours=1)  # not each request: that would make every read wait for the write lock


class Token(models.Model):
    """Lets a program act as its user. Only the secret's digest is kept."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(_("name"), max_length=100, help_text=_("Which program will use it?"))
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)
    used_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name

    @classmethod
    @transaction.atomic
    def issue(cls, user: User, name: str) -> str:
        """The new token's secret."""
        secret = f"juver_{secrets.token_urlsafe(32)}"
        cls.objects.create(user=user, name=name, digest=_digest(secret))
        detail = Message("API token “%(name)s” created", {"name": name})
        AuditEntry.record(user, AuditEntry.Action.RIGHTS, user.username, detail=detail)
        return secret

    @classmethod
    def matching(cls, secret: str) -> models.QuerySet["Token"]:
        return cls.objects.filter(digest=_digest(secret), user__is_active=True)

    @classmethod
    def owner(cls, secret: str) -> User | None:
        token, now = cls.matching(secret).select_related("user").first(), timezone.now()
        if token is None:
            return None
        if token.used_at is None or now - token.used_at > USE_NOTED_EVERY:
            cls.objects.filter(pk=token.pk).update(used_at=now)
        return token.user

    @transaction.atomic
    def revoke(self, by: User | None) -> None:
        detail = Message("API token “%(name)s” revoked", {"name": self.name})
        AuditEntry.record(by, AuditEntry.Action.RIGHTS, self.user.username, detail=detail)
        self.delete()


def _digest(secret: str) -> str:
    """256 random bits cannot be guessed, so a quick hash will do."""
    return hashlib.sha256(secret.encode()).hexdigest()
