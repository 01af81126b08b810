"""Builds the starter model.

python -m tools.starter                        the shipped one, from all the data
python -m tools.starter --without-dev FOLDER   the one whose figures on `dev` are a fair test
"""

import argparse
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from chains.methods.contract import Example
from chains.methods.fingerprints import Fingerprint, FingerprintIndex
from chains.methods.ranker import nodes
from chains.methods.ranker.model import FILE, STARTER
from chains.methods.ranker.pretraining import pretrain
from chains.methods.ranker.statutes import RawProvision
from corpus.norms.norm import Norm, Part
from corpus.norms.statute import read_statute
from tools.data import DATA
from tools.examples import examples, printed_chains


def provisions() -> Iterator[RawProvision]:
    with zipfile.ZipFile(DATA / "statutes.zip") as archive:
        for statute in map(read_statute, map(archive.read, archive.namelist())):
            for provision in statute.provisions:
                whole = " ".join(subsection.text for subsection in provision.subsections)
                yield from _provision_texts(statute.law, provision.path, provision.heading, whole)
                for number, text in provision.subsections:
                    if number:
                        yield from _provision_texts(
                            statute.law, (*provision.path, Part("Abs.", number)), "", text
                        )


def _provision_texts(law: str, path: tuple[Part, ...], heading: str, wording: str) -> Iterator[RawProvision]:
    if wording and (found := nodes.path_of(Norm.from_path(law, path))):
        yield RawProvision(found[-1], heading, wording)


def without_repeats(decisions: Iterable[Example], known: Iterable[Example]) -> list[Example]:
    """Each decision once, and none that is known: some are in two parts of the data set."""
    seen, kept = FingerprintIndex(Fingerprint.of(example.case) for example in known), []
    for example in decisions:
        if example.case not in seen:
            seen.add(Fingerprint.of(example.case))
            kept.append(example)
    return kept


def training_set(with_dev: bool) -> list[Example]:
    dev = examples("verdicts/dev")
    other_courts = without_repeats(examples("verdicts/more-courts") + printed_chains(), known=dev)
    decisions = examples("verdicts/train") + other_courts + (dev if with_dev else [])
    return decisions + examples("verdicts/chains-only")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--without-dev", type=Path, metavar="FOLDER")
    elsewhere = parser.parse_args().without_dev
    folder = elsewhere or STARTER
    ranker = pretrain(training_set(with_dev=not elsewhere), provisions())
    folder.mkdir(parents=True, exist_ok=True)
    ranker.save(folder)
    print(
        f"{folder / FILE}: {len(ranker.precedents)} precedents, {(folder / FILE).stat().st_size / 1e6:.1f} MB"
    )


if __name__ == "__main__":
    main()
