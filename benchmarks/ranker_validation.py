"""Cross-validation on `train`, by which the ranker's features and settings are chosen. It scores sections.

python -m benchmarks.ranker_validation
"""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from scipy.special import expit

from chains.methods import metrics
from chains.methods.contract import Candidate, SuggestedChain
from chains.methods.ranker import nodes, pretraining
from chains.methods.ranker.decoding import chain_length
from tools.starter import field, provisions, training_set


def out_of_fold() -> Iterator[tuple[pretraining.TrainingView, SuggestedChain]]:
    """Two suggestions of whole sections for each decision: with its field of law known, and withheld."""
    _, _, views = pretraining.prepare(training_set(with_dev=False), provisions(), field)
    rerank_set, _ = pretraining.rerank_and_part_samples(pretraining.prerank_samples(views))
    for (view, features), logits in pretraining.out_of_fold(rerank_set, pretraining.RERANK):
        order = np.argsort(-logits)
        sections, probabilities = [features.nodes[row] for row in order], expit(logits[order])
        ranked = tuple(map(Candidate, map(nodes.norm_of, sections), probabilities.tolist()))
        yield view, SuggestedChain(ranked[: chain_length(sections, probabilities)], ranked)


def main() -> None:
    outcomes = defaultdict(list)
    for view, suggestion in out_of_fold():
        outcome = metrics.Outcome.of(view.example.chain, suggestion)
        outcomes[view.withheld, field(view.example)].append(outcome)
    for (withheld, name), group in sorted(outcomes.items()):
        law, section = (metrics.mean_score(group, level).f1 for level in metrics.LEVELS[:2])
        print(
            f"{name:9} {'withheld' if withheld else 'known':9} n {len(group):4}  law {law:.3f}  "
            f"section {section:.3f}  R@10 {metrics.recall_at(group):.3f}"
        )


if __name__ == "__main__":
    main()
