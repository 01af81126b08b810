"""Cross-validation on `train`, by which the ranker's features and settings are chosen. It scores sections.

python -m benchmarks.ranker_validation
"""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from scipy.special import expit

from chains.methods import metrics
from chains.methods.contract import Candidate, SuggestedChain
from chains.methods.ranker import founding, nodes
from chains.methods.ranker.composing import chain_length
from tools.starter import field, material, provisions


def out_of_fold() -> Iterator[tuple[founding.Sight, SuggestedChain]]:
    """Two suggestions of whole sections for each decision: with its field of law known, and withheld."""
    _, _, sights = founding.prepare(material(with_dev=False), provisions(), field)
    seconds, _ = founding.later_exercises(founding.first_exercises(sights))
    for (sight, look), odds in founding.out_of_fold(seconds, founding.SECOND):
        order = np.argsort(-odds)
        sections, likely = [look.nodes[row] for row in order], expit(odds[order])
        ranked = tuple(map(Candidate, map(nodes.norm_of, sections), likely.tolist()))
        yield sight, SuggestedChain(ranked[: chain_length(sections, likely)], ranked)


def main() -> None:
    outcomes = defaultdict(list)
    for sight, suggestion in out_of_fold():
        outcome = metrics.Outcome.of(sight.example.chain, suggestion)
        outcomes[sight.withheld, field(sight.example)].append(outcome)
    for (withheld, name), group in sorted(outcomes.items()):
        law, section = (metrics.mean_score(group, level).f1 for level in metrics.LEVELS[:2])
        print(
            f"{name:9} {'withheld' if withheld else 'known':9} n {len(group):4}  law {law:.3f}  "
            f"section {section:.3f}  R@10 {metrics.recall_at(group):.3f}"
        )


if __name__ == "__main__":
    main()
