from typing import Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from corpus.models.users import User


class CollectionQuerySet(models.QuerySet["Collection"]):
    def kept(self) -> Self:
        """Those that are not in the trash."""
        return self.filter(deleted_at=None)

    def open_to(self, user: User) -> Self:
        """A restricted collection is closed to all but its members, admins included."""
        memberships = Collection.members.through.objects.filter(user=user).values("collection")
        return self.filter(Q(restricted=False) | Q(pk__in=memberships))

    def visible_to(self, user: User) -> Self:
        return self.kept().open_to(user)


class Collection(models.Model):
    name = models.CharField(_("name"), max_length=200)
    restricted = models.BooleanField(_("restricted to named people"), default=False)
    members = models.ManyToManyField(User, blank=True, related_name="collections", verbose_name=_("members"))
    is_sample = models.BooleanField(default=False)  # fictional, so nothing is learned from it
    created_at = models.DateTimeField(auto_now_add=True)
    deleted_at = models.DateTimeField(null=True, blank=True)

    objects = CollectionQuerySet.as_manager()

    class Meta:
        ordering = ["name"]
        constraints = [
            # A restricted collection's name is free for those who must not learn of it.
            models.UniqueConstraint(
                "name", condition=Q(deleted_at=None, restricted=False), name="one_open_collection_a_name"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("corpus:collection", args=[self.pk])
