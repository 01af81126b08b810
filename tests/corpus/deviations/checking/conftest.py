import pytest

from corpus.deviations.checking.standard import Family
from tests.corpus.deviations.checking.standards import body, standard_of
from tests.corpus.deviations.families import EMPLOYMENT, LICENCE, employment, licence


@pytest.fixture(scope="package")
def signed():
    """Both families in one collection."""
    return standard_of([*map(employment, range(10)), *map(licence, range(10))])


@pytest.fixture(scope="package")
def template_for():
    templates = {text[:8]: Family.prescribed("Muster", body(text)) for text in (EMPLOYMENT, LICENCE)}
    return lambda draft: templates[draft[:8]]
