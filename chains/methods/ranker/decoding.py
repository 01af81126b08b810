"""From probabilities to a chain: how long it is, how finely each norm is named, and in which order."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations

import numpy as np
from scipy.special import expit

from chains.methods.contract import Candidate
from chains.methods.ranker import nodes
from chains.methods.ranker.arrays import Array
from chains.methods.ranker.candidates import part_candidates, part_tree
from chains.methods.ranker.precedents import Precedents
from chains.methods.ranker.retrieval import Retrieval
from chains.methods.ranker.scorer import Scorer
from corpus.norms.norm import Norm

MIN_BEST_PROBABILITY = 0.05  # below this even the best candidate is no suggestion
# Outside the BGH any cut from 43% to 50% needs about as many edits, and a lower one misses fewer norms.
CUT, OTHER_COURT_CUT = 0.5, 0.45
# What a chain's expected precision plus recall counts, in edits. It decides between lengths that need
# about as many: a doubtful norm is then taken into a short chain, and left out of a long one.
COMPLETENESS_WEIGHT = 1.5
MAX_PARTS = 2  # of one Absatz; for more an editor writes the Absatz
MIN_SECOND_PART_PROBABILITY = 0.45  # the probability at which a second part of one norm is named too

ORDER_PRIOR = 2  # pseudo-count of chains in which the law with the higher score comes first


def chain_length(probabilities: Array, other_court: bool = False) -> int:
    """How many of the candidates, given best first, make the chain that needs the fewest edits."""
    if not len(probabilities) or probabilities[0] < MIN_BEST_PROBABILITY:
        return 0
    edits_saved = 2 * np.cumsum(probabilities - (OTHER_COURT_CUT if other_court else CUT))
    precision = probabilities.cumsum() / np.arange(1, len(probabilities) + 1)
    recall = np.cumsum(probabilities / (1 + probabilities.sum() - probabilities))
    return int((edits_saved + COMPLETENESS_WEIGHT * (precision + recall)).argmax()) + 1


def named_parts(retrieval: Retrieval, scorer: Scorer, sections: list[str]) -> dict[str, list[Norm]]:
    """Walk down from each section until naming a norm as it is beats naming any of its parts."""
    chosen = defaultdict(list)
    if tree := part_tree(retrieval, sections):
        features = part_candidates(retrieval, tree)
        for node in choose_parts(features.nodes, expit(scorer.parts(features))):
            if nodes.last_step(node):
                chosen[nodes.parent(node)].append(node)

    def named(node: str) -> list[Norm]:
        return [norm for part in chosen.get(node, ()) for norm in named(part)] or [nodes.norm_of(node)]

    return {section: named(section) for section in sections}


def choose_parts(options: list[str], probabilities: Array) -> list[str]:
    """For each parent either itself or some of its parts, never both."""
    families = defaultdict(list)
    for row in np.argsort(-probabilities, kind="stable").tolist():
        families[nodes.parent(options[row])].append(row)
    chosen: list[str] = []
    for norm, (best, *others) in families.items():
        rows = [best, *(row for row in others if probabilities[row] >= MIN_SECOND_PART_PROBABILITY)]
        parts = [options[row] for row in rows if nodes.last_step(options[row])]
        too_many = len(parts) > MAX_PARTS and not nodes.is_section(norm)
        chosen += [nodes.itself(norm)] if too_many or options[best] not in parts else parts
    return chosen


def in_order(chain: Sequence[Candidate], precedents: Precedents) -> tuple[Candidate, ...]:
    """Numeric within a law. A law goes before another if it does so in the precedents, else the surer."""
    laws = list(dict.fromkeys(c.norm.law for c in sorted(chain, key=lambda c: -c.score)))
    wins = dict.fromkeys(laws, 0.0)
    for surer, other in combinations(laws, 2):
        before, after = precedents.law_order[surer, other] + ORDER_PRIOR, precedents.law_order[other, surer]
        wins[surer] += before / (before + after)
        wins[other] += after / (before + after)
    return tuple(sorted(chain, key=lambda c: (-wins[c.norm.law], laws.index(c.norm.law), c.norm.sort_key())))
