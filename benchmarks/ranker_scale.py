"""Trains the ranker on 30,000 decisions: `train`, repeated under new docket numbers.

python -m benchmarks.ranker_scale
"""

import resource
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.ranker import renumbered, timed
from chains.methods.contract import Training
from chains.methods.ranker.model import FILE, Ranker
from tools.examples import examples

DECISIONS = 30_000


def main() -> None:
    train = examples("verdicts/train")
    many = [renumbered(train[key % len(train)], key) for key in range(DECISIONS)]
    ranker, seconds = timed(lambda: Ranker.train(many, Training()))
    with tempfile.TemporaryDirectory() as folder:
        _, saving = timed(lambda: ranker.save(Path(folder)))
        size = (Path(folder) / FILE).stat().st_size
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    print(f"{len(ranker.precedents)} precedents in {seconds + saving:.0f} CPU s, {peak:.1f} GB at most")
    each = [timed(lambda case=e.case: ranker.suggest([case]))[1] for e in examples("verdicts/dev")[::5]]
    print(f"the file has {size / 1e6:.0f} MB; the median suggestion takes {1000 * median(each):.0f} ms")


if __name__ == "__main__":
    main()
