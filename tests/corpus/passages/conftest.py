import pytest

from corpus.passages.models import Passage
from corpus.passages.runs import mine_collection
from tests.corpus.passages.leases import row


@pytest.fixture
def leases(store, collection):
    documents = store(*map(row, range(12)))
    mine_collection(collection)
    return documents


@pytest.fixture
def passage_with(collection):
    return lambda word: Passage.objects.of(collection).get(words__contains=word.casefold())
