"""How close each cited section stands to the salient sentences, and to those on the topic."""

import numpy as np

from chains.methods.ranker.arrays import Array, Columns, max_normalized
from chains.methods.ranker.retrieval import Retrieval
from chains.methods.ranker.salience import similarity

FORWARD_DECAY, BACKWARD_DECAY = 0.8, 0.5  # what is left of a citation's influence one sentence further on

WINDOW = 12  # sentences; from this distance on a citation has no influence
INFLUENCE_SMOOTHING = 0.1


def proximity_features(retrieval: Retrieval, sections: list[str]) -> Columns:
    encoded = retrieval.encoded
    decision = encoded.decision
    place = {section: row for row, section in enumerate(sections)}
    citing = np.zeros((len(sections), len(decision.sentences)), np.float32)
    citing[[place[m.section] for m in decision.mentions], [m.sentence for m in decision.mentions]] = 1
    influence = _decayed(citing)
    near, governed = (
        np.minimum(influence, 1),
        influence / (_decayed(citing.max(axis=0, initial=0)) + INFLUENCE_SMOOTHING),
    )
    on_topic = max_normalized(similarity(decision, encoded.vocabulary, retrieval.topical * encoded.idf))
    key, topical = (_shares(weights**3) for weights in (encoded.salience.sentences, on_topic))
    errors = decision.sentence_features.column("error")
    salience = max_normalized(encoded.salience.sentences)
    paragraph_best = np.zeros(len(salience))
    np.maximum.at(paragraph_best, decision.paragraphs, salience)
    return {
        "best_paragraph": (citing * paragraph_best[decision.paragraphs]).max(axis=1),
        "best_surroundings": (citing * max_normalized(_decayed(salience**2))).max(axis=1),
        "near_best_sentence": near[:, salience.argmax()],
        "governed": governed.mean(axis=1),
        "governed_key": governed @ key,
        "governed_key_of_max": max_normalized(governed @ key),
        "governed_topic": governed @ topical,
        "near_key": near @ key,
        "near_topic": near @ topical,
        "near_errors": near @ errors / (errors.sum() + 1),
        "best_on_topic": (citing * on_topic).max(axis=1),
        "mean_on_topic": citing @ on_topic / citing.sum(axis=1).clip(1),
        "on_topic_of_max": max_normalized(citing @ on_topic**2),
    }


def _decayed(citing: Array) -> Array:
    influence = citing.copy()
    for distance in range(1, WINDOW):
        influence[..., distance:] += FORWARD_DECAY**distance * citing[..., :-distance]
        influence[..., :-distance] += BACKWARD_DECAY**distance * citing[..., distance:]
    return influence


def _shares(weights: Array) -> Array:
    return weights / (weights.sum() or 1)
