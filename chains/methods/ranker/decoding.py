"""From probabilities to a chain: how long it is, how finely each norm is named, and in which order."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from scipy.special import expit

from chains.methods.contract import Candidate
from chains.methods.ranker import nodes
from chains.methods.ranker.arrays import Array
from chains.methods.ranker.candidates import part_candidates
from chains.methods.ranker.retrieval import Retrieval
from chains.methods.ranker.scorer import Scorer
from corpus.norms.norm import Norm

MIN_BEST_PROBABILITY = 0.05  # below this even the best candidate is no suggestion
MIN_PROBABILITY = 0.2  # below this a candidate joins no chain that has a better one
MAX_PARTS = 2  # of one Absatz; for more an editor writes the Absatz
MIN_SECOND_PART_PROBABILITY = 0.45  # the probability at which a second part of one norm is named too

ORDER_PRIOR = 2  # pseudo-count of chains in which the law with the higher score comes first


def chain_length(sections: list[str], probabilities: Array) -> int:
    """How many of the candidates, given best first, make the chain.

    Chains are judged by their mean precision and mean recall, of sections and of laws. So this is the length
    at which the expected sum of those four is greatest.
    """
    if not sections or probabilities[0] < MIN_BEST_PROBABILITY:
        return 0
    _, firsts, law = np.unique(
        [nodes.law(section) for section in sections], return_index=True, return_inverse=True
    )
    opens_law = np.isin(np.arange(len(sections)), firsts)
    law_probabilities = 1 - np.exp(np.bincount(law, np.log1p(-probabilities.clip(0, 0.999))))
    utility = _expected_utility(probabilities, np.ones(len(probabilities))) + _expected_utility(
        opens_law * law_probabilities[law], opens_law
    )
    return int(utility[: max(np.count_nonzero(probabilities >= MIN_PROBABILITY), 1)].argmax()) + 1


def _expected_utility(probabilities: Array, counted: Array) -> Array:
    """Expected precision plus expected recall, for every length."""
    gold_length = 1 + probabilities.sum() - probabilities  # given that this candidate is right
    return np.cumsum(probabilities) / np.cumsum(counted) + np.cumsum(probabilities / gold_length)


def named_parts(retrieval: Retrieval, scorer: Scorer, sections: list[str]) -> dict[str, list[Norm]]:
    """Walk down from each section until naming a norm as it is beats naming any of its parts."""
    named: dict[str, list[Norm]] = {section: [] for section in sections}
    open_nodes, ended = sections, []
    for _ in range(nodes.MAX_DEPTH):
        if not open_nodes:
            break
        features = part_candidates(retrieval, open_nodes)
        chosen = choose_parts(features.nodes, expit(scorer.parts(features)))
        ended += [nodes.parent(node) for node in chosen if not nodes.last_step(node)]
        open_nodes = [node for node in chosen if nodes.last_step(node)]
    for node in ended + open_nodes:
        named[nodes.section(node)].append(nodes.norm_of(node))
    return named


def choose_parts(options: list[str], probabilities: Array) -> list[str]:
    """For each parent either itself or some of its parts, never both."""
    families = defaultdict(list)
    for row in np.argsort(-probabilities, kind="stable"):
        families[nodes.parent(options[row])].append(row)
    chosen: list[str] = []
    for norm, (best, *others) in families.items():
        rows = [best, *(row for row in others if probabilities[row] >= MIN_SECOND_PART_PROBABILITY)]
        parts = [options[row] for row in rows if nodes.last_step(options[row])]
        too_many = len(parts) > MAX_PARTS and not nodes.is_section(norm)
        chosen += [nodes.itself(norm)] if too_many or options[best] not in parts else parts
    return chosen


def in_order(chain: Sequence[Candidate], retrieval: Retrieval) -> tuple[Candidate, ...]:
    """Numeric within a law. A law goes before another if it does so in the precedents, else the surer."""
    laws = list(dict.fromkeys(c.norm.law for c in sorted(chain, key=lambda c: -c.score)))
    order = retrieval.without_own(retrieval.precedents.order[retrieval.precedents.columns_of(laws)])
    early = order[:, np.flatnonzero(np.bincount(order.indices) > 1)].toarray()
    before = ((early[:, None] > early) & (early > 0)).sum(axis=2) + ORDER_PRIOR * np.triu(
        np.ones((len(laws),) * 2), 1
    )
    wins = dict(zip(laws, (before / (before + before.T + 1e-9)).sum(axis=1), strict=True))
    return tuple(sorted(chain, key=lambda c: (-wins[c.norm.law], c.norm.sort_key())))
