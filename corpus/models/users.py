from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils.translation import gettext_lazy as _


class User(AbstractUser):
    class Role(models.TextChoices):
        READER = "reader", _("Reader")
        EDITOR = "editor", _("Editor")
        ADMIN = "admin", _("Admin")

    role = models.CharField(_("role"), max_length=10, choices=Role, default=Role.EDITOR)

    def __str__(self) -> str:
        """People choose their own names, so the login name leads: no shortened line loses it."""
        return f"{self.username} ({name})" if (name := self.get_full_name()) else self.username

    @property
    def display_name(self) -> str:
        """Only for the person themselves, or beside the login name."""
        return self.get_full_name() or self.username

    @property
    def can_edit(self) -> bool:
        return self.role != self.Role.READER

    @property
    def is_admin(self) -> bool:
        return self.role == self.Role.ADMIN


class FailedLogin(models.Model):
    """Counted to slow down the guessing of passwords."""

    name = models.CharField(max_length=64, db_index=True)  # a digest: people type passwords here too
    address = models.CharField(max_length=64, db_index=True)
    at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"failed login from {self.address}"
