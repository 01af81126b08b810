"""Whether two decisions are from one field of law, told by the laws that they cite. No Django."""

from collections import Counter
from collections.abc import Iterable, Mapping
from math import hypot, sqrt

from corpus.norms.lands import SUFFIXES
from corpus.norms.norm import Citation, Norm

SAME_FIELD = 0.35  # the cosine of two profiles
IN_CHAIN = 3  # citations that a norm of the chain is worth
# Decisions of every field cite these.
_WEIGHTS = dict.fromkeys(["ZPO", "VwGO", "StPO", "FGO", "SGG", "GKG", "GVG", "RVG", "VwVfG"], 0.25) | {
    "BGB": 0.6,
    "GG": 0.6,
}

LawProfile = Mapping[str, float]


def law_profile(citations: Iterable[Citation], chain: Iterable[Norm]) -> LawProfile:
    """Of length one, or empty. "IFG NW" and "IFG" are one field."""
    counts = Counter(norm.law for citation in citations for norm in citation.norms)
    counts.update([norm.law for norm in chain] * IN_CHAIN)
    weights: dict[str, float] = {}
    for law, count in counts.items():
        if law:
            name = _without_land(law)
            weights[name] = weights.get(name, 0) + _WEIGHTS.get(law, 1) * sqrt(count)
    length = hypot(*weights.values())
    return {law: weight / length for law, weight in weights.items()}


def are_of_one_field(one: LawProfile, other: LawProfile) -> bool:
    """Nothing speaks against it where one of them names no law."""
    return not one or not other or sum(one[law] * other.get(law, 0) for law in one) >= SAME_FIELD


def _without_land(law: str) -> str:
    name, _, suffix = law.rpartition(" ")
    return name if name and suffix in SUFFIXES else law
