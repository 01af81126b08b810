"""Whether a house's archive teaches the ranker as much as if the starter had been built with it.

python -m benchmarks.ranker_archive

The archive is the criminal decisions of `train`. Neither starter has any other criminal decision or entry.
"""

from benchmarks.chain_examples import scores, show
from benchmarks.feedback_loop import field
from benchmarks.ranker import timed
from chains.methods.ranker.pretraining import pretrain
from tools.data import rows
from tools.examples import examples
from tools.starter import provisions, training_set


def main() -> None:
    everything, dev = training_set(with_dev=False), [example.case for example in examples("verdicts/dev")]
    others = [example for example in everything if field(example) != "criminal"]
    archive = [e for e in everything if field(e) == "criminal" and e.case.body.text and e.case.court == "BGH"]
    starter = pretrain(others, provisions())
    refitted, seconds = timed(lambda: starter.finetuned(archive))
    rankers = {
        "a starter without the archive": starter,
        f"that starter, trained on its {len(archive)} decisions in {seconds:.0f} CPU s": refitted,
        "a starter built with the archive": pretrain(archive + others, provisions()),
    }
    for name, ranker in rankers.items():
        print(name)
        show(scores(rows("verdicts/dev"), ranker.suggest(dev)))


if __name__ == "__main__":
    main()
