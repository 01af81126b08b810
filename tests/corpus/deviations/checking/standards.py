"""Standards from plain texts, for the tests of the checker."""

from corpus.deviations.checking.check import StandardText
from corpus.deviations.checking.house import HouseRule
from corpus.deviations.checking.learning import learn_families
from corpus.reading.parse import parse_text


def body(text):
    return parse_text(text, "contract").body


def standard_of(texts, house_clauses=(), **rest):
    texts = dict(enumerate(texts, 1))
    titles = {id: text.partition("\n")[0] for id, text in texts.items()}
    families = learn_families(((id, body(text)) for id, text in texts.items()), {}, titles)
    rules = [HouseRule(id, "Klausel", body(text)) for id, text in enumerate(house_clauses, 1)]
    return StandardText(families, house_clauses=rules, **rest)


def material(checked):
    return [found for found in checked.deviations if found.is_material]


def raised(standard, text, own=()):
    return material(standard.check(body(text), "contract", frozenset(own)))
