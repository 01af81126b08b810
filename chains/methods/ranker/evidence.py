"""What an editor can check behind each suggested section."""

import numpy as np

from chains.methods.contract import Evidence
from chains.methods.ranker import nodes
from chains.methods.ranker.arrays import Array, top
from chains.methods.ranker.features.cooccurrence import conditional_shares
from chains.methods.ranker.precedents import NO_KEY
from chains.methods.ranker.retrieval import Retrieval

MAX_SHOWN = 3  # passages, similar decisions and companions for one norm
SIMILAR = 20  # neighbours that count as similar
MIN_ASSOCIATION = 0.005  # a weaker term association is no evidence
MIN_COOCCURRENCE = 0.2  # of the chains with a cited norm


def evidence_for(retrieval: Retrieval, sections: list[str], probabilities: Array) -> list[Evidence]:
    precedents, encoded = retrieval.precedents, retrieval.encoded
    columns = precedents.section_columns_of(sections)
    similar = retrieval.neighbours["overall"].indices[:SIMILAR]
    holding = precedents.sections[similar].toarray()[:, columns].T > 0
    keys = precedents.metadata["key"][similar]
    shares = conditional_shares(retrieval.chains_with(sections)) * (1 - np.eye(len(sections)))
    cooccurrence = (
        shares
        * (shares >= MIN_COOCCURRENCE)
        * probabilities
        * [section in encoded.cited for section in sections]
    )
    return [
        Evidence(
            passages=tuple(
                encoded.decision.sentences[sentence] for sentence in top(sentence_scores, MAX_SHOWN)
            ),
            similar=tuple(keys[holds & (keys != NO_KEY)][:MAX_SHOWN].tolist()),
            precedents=int(holds.sum()),
            goes_with=tuple(nodes.norm_of(sections[other]) for other in top(cooccurring, MAX_SHOWN)),
        )
        for sentence_scores, holds, cooccurring in zip(
            _sentence_scores(retrieval, sections), holding, cooccurrence, strict=True
        )
    ]


def _sentence_scores(retrieval: Retrieval, sections: list[str]) -> Array:
    """float (sections, sentences): sentences that cite a section, or else whose terms point to it."""
    decision, salience = retrieval.encoded.decision, retrieval.encoded.salience
    place = {section: row for row, section in enumerate(sections)}
    citing = np.zeros((len(sections), len(decision.sentences)))
    for mention, weight in zip(decision.mentions, salience.mentions, strict=True):
        if mention.section in place:
            citing[place[mention.section], mention.sentence] = weight + salience.sentences[mention.sentence]
    associations = retrieval.associations(sections)
    associated = associations * (associations >= MIN_ASSOCIATION) * salience.sentences
    return np.where(citing.any(axis=1, keepdims=True), citing, associated)
