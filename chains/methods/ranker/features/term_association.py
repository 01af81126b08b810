"""Where the decision uses terms that point to a section, whether it cites it or not."""

from chains.methods.ranker.arrays import Columns, max_normalized
from chains.methods.ranker.retrieval import Retrieval

_PLACES = ("tenor", "opening", "error", "below_error", "opens_item", "conviction")

SCALE = 5  # brings the small sums into the range of the other features
NEAR_BEST = 0.8  # a section with this share of a sentence's strongest association wins it too


def term_association_features(retrieval: Retrieval) -> Columns:
    encoded = retrieval.encoded
    associations = retrieval.associations
    key = encoded.key_sentences
    overall = associations @ key**3 / (key**3).sum()
    places = encoded.decision.sentence_features.columns(_PLACES).T
    return {
        "associations": SCALE * overall,
        "associations_of_max": max_normalized(overall),
        "best_association": (associations * key).max(axis=1),
        "associations_won": (associations * (associations >= NEAR_BEST * associations.max(axis=0, initial=0)))
        @ key**2
        / (key**2).sum()
        * SCALE,
    } | {
        f"association_in_{name}": (associations[:, rows] * place[rows]).max(axis=1, initial=0)
        for name, place, rows in zip(_PLACES, places, places > 0, strict=True)
    }
