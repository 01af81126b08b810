"""Cross-validation of the reranker on all decisions with a chain, by which features and settings are chosen.

python -m benchmarks.ranker_validation

It scores sections, with three things withheld from the reranker's training in turn: the decision's fold,
its court, and its whole field of law. In the last two, the precedents lack that field's decisions as well.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from statistics import fmean

import numpy as np
from scipy.special import expit

from chains.methods import metrics
from chains.methods.contract import Candidate, Example, SuggestedChain
from chains.methods.ranker import nodes, pretraining
from chains.methods.ranker.decoding import chain_length
from chains.methods.ranker.samples import TrainingSample, prerank_and_part_samples, rerank_samples
from tools.starter import provisions, training_set

QUICK_RERANK = pretraining.RERANK._replace(members=3)
COURT_GROUPS = 4  # the courts other than the BGH are withheld in so many groups


def samples_of(examples: Sequence[Example]) -> list[TrainingSample]:
    sections, _ = prerank_and_part_samples(pretraining.prepare(examples, provisions())[2])
    return rerank_samples(sections, pretraining.fit(sections, pretraining.PRERANK))


def held_out(
    samples: Sequence[TrainingSample], group: Callable[[TrainingSample], Hashable], withheld: bool
) -> Iterator[tuple[TrainingSample, SuggestedChain]]:
    """Each group is answered by a network that has not seen it. `withheld` picks the decision's view."""
    for name in dict.fromkeys(map(group, samples)):
        network = pretraining.fit([sample for sample in samples if group(sample) != name], QUICK_RERANK)
        for sample in samples:
            if group(sample) == name and sample.withheld == withheld:
                probabilities = expit(network(sample.features))
                order = np.argsort(-probabilities)
                norms = [nodes.norm_of(sample.features.nodes[row]) for row in order]
                ranked = tuple(map(Candidate, norms, probabilities[order].tolist()))
                length = chain_length(probabilities[order], sample.decision.other_court)
                yield sample, SuggestedChain(ranked[:length], ranked)


def fold(sample: TrainingSample) -> int:
    return sample.fold


def court(sample: TrainingSample) -> int:
    return int(sample.decision.metadata["court"]) % COURT_GROUPS if sample.decision.other_court else -1


def field(sample: TrainingSample) -> int:
    return sample.decision.field


def main() -> None:
    samples = samples_of(training_set(with_dev=True))
    for group in (fold, court, field):
        outcomes = defaultdict(list)
        for sample, suggestion in held_out(samples, group, withheld=group is not fold):
            if metrics.keys(sample.example.chain):
                name = "other courts" if sample.decision.other_court else "BGH"
                outcomes[name].append(metrics.Outcome.of(sample.example.chain, suggestion))
        for name, scored in sorted(outcomes.items()):
            edits = fmean(metrics.edits(gold, chain) for gold, chain, _ in scored)
            print(
                f"{group.__name__:6} withheld  {name:13} n {len(scored):4}  edits {edits:.2f}  "
                f"section {metrics.mean_score(scored).f1:.3f}  R@10 {metrics.recall_at(scored):.3f}",
                flush=True,
            )


if __name__ == "__main__":
    main()
