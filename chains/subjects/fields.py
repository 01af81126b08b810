"""Suggests the field of law, from the norms that a decision cites and from what editors approved."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from math import sqrt

from chains.subjects.default_fields import LawRange, default_fields, laws_of
from chains.subjects.subject import PLACES, Subject
from chains.subjects.vocabulary import Vocabulary
from corpus.norms.norm import SECTION, Norm
from corpus.reading.document import Body, Span

IN_CHAIN = 3.0  # a § of the chain weighs as much as one that is cited nine times
NAMED = 1.0  # the text uses the field's name
GENERAL = 0.25  # the weight of a law that decisions of many fields cite
GENERAL_LAWS = frozenset({"ZPO", "EGZPO", "VwGO", "VwVfG", "GG", "GKG", "RVG", "BGB"})
OWN_COURT = 10.0  # the code of procedure of a court that has a field of its own
CODES = {
    **dict.fromkeys(["SG", "LSG", "BSG"], "SGG"),
    **dict.fromkeys(["FG", "BFH"], "FGO"),
    **dict.fromkeys(["ArbG", "LAG", "LArbG", "BAG"], "ArbGG"),
    **dict.fromkeys(["VerfGH", "VerfG", "LVerfG", "StGH", "BVerfG"], "BVerfGG"),
}
LIST_WEIGHT = 1.0  # approvals that the list's own word on a § counts for
LAW_WEIGHT = 0.3  # of an approval with another § of the same law

Feedback = tuple[Sequence[Norm], Sequence[str]]  # a record's chain, and its approved fields


class FieldSuggester:
    def __init__(self, fields: Vocabulary | None = None, feedback: Iterable[Feedback] = ()) -> None:
        self._vocabulary = fields or default_fields()
        self._ranges: dict[str, list[tuple[LawRange, str]]] = defaultdict(list)
        for field in self._vocabulary.descriptors:
            for laws in laws_of(field):
                self._ranges[laws.law].append((laws, field.name))
        self._approved: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)  # by law and §, and by law
        for chain, names in feedback:
            known = [field.name for field in map(self._vocabulary.get, names) if field]
            for key in {(norm.law, section) for norm in chain for section in (norm.section, "")}:
                self._approved[key].update(known)

    def suggest(self, body: Body, court: str, chain: Sequence[Norm], most: int) -> list[Subject]:
        """The best first. A score is the field's share of the evidence."""
        cited: dict[Norm, list[Span]] = defaultdict(list)
        for start, end, norms in body.citations:
            for norm in norms:
                cited[norm.at(SECTION)].append(Span(start, end))
        in_chain = [norm.at(SECTION) for norm in chain]
        votes: dict[str, float] = defaultdict(float)
        places: dict[str, list[Span]] = defaultdict(list)
        for norm in dict.fromkeys([*in_chain, *cited]):
            weight = sqrt(len(cited[norm])) + IN_CHAIN * (norm in in_chain)
            for name, share in self._shares(norm).items():
                votes[name] += weight * share
                places[name] += cited[norm][:1]
        if code := CODES.get(court.partition(" ")[0]):
            for name, share in self._shares(Norm(code)).items():
                votes[name] += OWN_COURT * share
        if self._vocabulary is not default_fields():  # a house's field may have nothing but its name
            for field, named in self._vocabulary.find(body.text).items():
                votes[field.name] += NAMED * sqrt(len(named))
                places[field.name] += named
        total = sum(votes.values())
        best = sorted(votes, key=lambda name: -votes[name])[:most]
        return [Subject(name, votes[name] / total, tuple(places[name][:PLACES])) for name in best]

    def _shares(self, norm: Norm) -> dict[str, float]:
        """How a § divides among the fields. With each approval, the list counts for less."""
        holding = [(laws, name) for laws, name in self._ranges.get(norm.law, ()) if laws.holds(norm)]
        listed = [name for laws, name in holding if not laws.is_whole] or [name for _, name in holding]
        is_general = norm.law in GENERAL_LAWS and (
            all(laws.is_whole for laws, _ in holding) or _is_basic(norm)
        )
        weights: dict[str, float] = defaultdict(float)
        for name in listed:
            weights[name] += LIST_WEIGHT / len(listed)
        for section, weight in {norm.section: 1, "": 0 if norm.law in GENERAL_LAWS else LAW_WEIGHT}.items():
            for name, count in self._approved.get((norm.law, section), {}).items():
                weights[name] += weight * count
        total = max(sum(weights.values()), LIST_WEIGHT) / (GENERAL if is_general else 1)
        return {name: weight / total for name, weight in weights.items() if weight}


def _is_basic(norm: Norm) -> bool:
    """The BGB's general part and general law of obligations apply in every civil field."""
    return norm.law == "BGB" and LawRange("BGB", last=(432, "")).holds(norm)
