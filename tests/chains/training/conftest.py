import pytest

from corpus.models import Collection


@pytest.fixture
def collection(db):
    """An open one, so that the model which learns it answers everywhere."""
    return Collection.objects.create(name="Archiv des Hauses")


@pytest.fixture
def restricted(admin, editor):
    collection = Collection.objects.create(name="Mandat", restricted=True)
    collection.members.set([admin, editor])
    return collection
