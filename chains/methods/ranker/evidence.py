"""What an editor can check behind each suggested section."""

from collections import defaultdict

import numpy as np

from chains.methods.contract import Evidence
from chains.methods.ranker import nodes
from chains.methods.ranker.arrays import Array, Entries, top
from chains.methods.ranker.encoded import EncodedDecision
from chains.methods.ranker.metadata import NO_KEY
from chains.methods.ranker.retrieval import Retrieval
from corpus.norms.norm import Norm

MAX_SHOWN = 3  # passages, similar decisions and companions for one norm
SIMILAR = 20  # neighbours that count as similar
# The cosine of title or text that a similar decision needs: in the same field of law, and in any other.
MIN_SIMILARITY, MIN_SIMILARITY_ELSEWHERE = 0.1, 0.2
MIN_ASSOCIATION = 0.005  # a weaker term association is no evidence
MIN_COOCCURRENCE = 0.2  # of the chains with a cited norm
BRACKET_PENALTY = 0.3  # taken from the salience of a citation in brackets
CHAIN_SMOOTHING = 2  # added to their number


def evidence_for(retrieval: Retrieval, sections: list[str], probabilities: Array) -> list[Evidence]:
    precedents, sentences = retrieval.precedents, retrieval.encoded.decision.sentences
    columns = precedents.section_columns_of(sections)
    similar = _similar(retrieval)
    holding = Entries.of(precedents.sections, similar).dense(columns).T.tolist()
    keys = precedents.metadata["key"][similar].tolist()
    citing = _citing_sentences(retrieval.encoded)
    evidence = []
    for section, holds, companions in zip(
        sections, holding, _companions(retrieval, sections, columns, probabilities), strict=True
    ):
        passages = citing.get(section) or _associated_sentences(retrieval, section)
        holders = [key for key, held in zip(keys, holds, strict=True) if held]
        evidence.append(
            Evidence(
                passages=tuple(sentences[sentence] for sentence in list(passages)[:MAX_SHOWN]),
                similar=tuple([key for key in holders if key != NO_KEY][:MAX_SHOWN]),
                precedents=len(holders),
                goes_with=companions,
            )
        )
    return evidence


def _similar(retrieval: Retrieval) -> Array:
    """The nearest precedents, less those that are only the nearest for want of any that is near."""
    rows = retrieval.neighbours["overall"].indices[:SIMILAR]
    fields, own = retrieval.precedents.metadata["field"][rows], retrieval.encoded.decision.field
    cosine = np.maximum(retrieval.similarity["title"][rows], retrieval.similarity["text"][rows])
    return rows[cosine >= np.where((fields == own) & (own != 0), MIN_SIMILARITY, MIN_SIMILARITY_ELSEWHERE)]


def _citing_sentences(encoded: EncodedDecision) -> dict[str, dict[int, None]]:
    """For each cited section: the court's own reasoning first, then submissions and closing formulae,
    and references to commentaries last. Within each, the most salient first.
    """
    decision, salience = encoded.decision, encoded.salience
    mentions = decision.mention_columns
    order = np.lexsort(
        (
            -salience.mentions - salience.sentences[mentions.sentence] + BRACKET_PENALTY * mentions.bracketed,
            -decision.sentence_features.column("holding")[mentions.sentence],
            mentions.commentary,
        )
    )
    citing: dict[str, dict[int, None]] = defaultdict(dict)
    for mention in map(decision.mentions.__getitem__, order.tolist()):
        citing[mention.section][mention.sentence] = None
    return citing


def _associated_sentences(retrieval: Retrieval, section: str) -> list[int]:
    """Those whose terms point to a section that is never cited."""
    associations = retrieval.associations[retrieval.candidates.index(section)]
    scores = associations * (associations >= MIN_ASSOCIATION) * retrieval.encoded.salience.sentences
    return top(scores, MAX_SHOWN).tolist()


def _companions(
    retrieval: Retrieval, sections: list[str], columns: Array, probabilities: Array
) -> list[tuple[Norm, ...]]:
    """For each section, the cited ones whose chains often hold it as well."""
    own = np.array([section in retrieval.own_chain for section in sections])
    together = Entries.of(retrieval.precedents.together, columns).dense(columns) - (own[:, None] & own)
    shares = together / (together.diagonal() + CHAIN_SMOOTHING)
    np.fill_diagonal(shares, 0)
    cited = [section in retrieval.encoded.cited for section in sections]
    scores = shares * (shares >= MIN_COOCCURRENCE) * probabilities * cited
    best = (-scores).argsort(axis=1, kind="stable")[:, :MAX_SHOWN].tolist()
    return [
        tuple(nodes.norm_of(sections[other]) for other in others if row[other])
        for row, others in zip(scores.tolist(), best, strict=True)
    ]
