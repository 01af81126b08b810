"""What a restricted collection teaches is used inside it alone.

So models and habits each have a scope: one restricted collection, whose chains they learn together with the
open ones, or else all open collections. Whoever can see a decision can see all that its scope learned from.
"""

from collections import defaultdict

from django.db.models import Q

from corpus.models import Collection
from corpus.models.collections import CollectionQuerySet

OPEN = 0  # any other scope is the key of a restricted collection


def scope_of(collection: Collection) -> int:
    return collection.pk if collection.restricted else OPEN


def sources(scope: int) -> CollectionQuerySet:
    """The collections that the scope learns from."""
    return Collection.objects.kept().filter(Q(restricted=False) | Q(pk=scope), is_sample=False)


def by_scope(collections: CollectionQuerySet) -> dict[int, list[int]]:
    """The keys of the collections."""
    scopes = defaultdict(list)
    for collection in collections.order_by("pk"):
        scopes[scope_of(collection)].append(collection.pk)
    return dict(scopes)


def default_scope(visible: CollectionQuerySet) -> int:
    """For a text of no collection. Who works in one restricted collection alone means that one."""
    scopes = by_scope(visible.filter(is_sample=False))
    return next(iter(scopes)) if len(scopes) == 1 else OPEN
