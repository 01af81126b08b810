"""Prior instances in a model-labelled sample of the real files: python -m benchmarks.prior_instances"""

import csv
from collections import Counter, defaultdict
from pathlib import Path

from corpus.caselaw.citation import CaseReference
from corpus.caselaw.parts import parse_reference
from corpus.caselaw.prior import find_prior_instances
from corpus.reading.document import ParsedDocument
from corpus.reading.parse import parse
from corpus.reading.record import Field
from corpus.reading.sources import Source
from corpus.text.courts import court_key
from tools.data import DATA

Label = tuple[str, str]  # court and date; the date is empty if the file does not give it


def labels() -> dict[str, list[Label]]:
    by_file: dict[str, list[Label]] = defaultdict(list)
    with Path(__file__).with_suffix(".csv").open(encoding="utf-8") as table:
        for row in csv.DictReader(table):
            by_file[row["file"]] += [(row["court"], row["date"])] if row["court"] else []
    return by_file


def shown(document: ParsedDocument) -> list[CaseReference]:
    """What an editor gets: the file's own field, or else the suggestion."""
    if (stated := document.record.get(Field.PRIOR_INSTANCES)) is not None:
        return list(map(parse_reference, stated.values))
    return [found.reference for found in find_prior_instances(document.body, document.metadata)]


def is_match(found: CaseReference, label: Label) -> bool:
    court, date = label
    return court_key(found.court) == court_key(court) and date in ("", str(found.date))


def main() -> None:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for name, wanted in labels().items():
        [document] = parse(Source(name, (DATA / "files" / name).read_bytes()))
        assert isinstance(document, ParsedDocument)
        found = shown(document)
        right = sum(any(is_match(each, label) for each in found) for label in wanted)
        if not right == len(wanted) == len(found):
            print(f"{name}: wanted {wanted}, found {[each.text for each in found]}")
        for group in (name.partition("/")[0], "all"):
            counts[group].update(files=1, wanted=len(wanted), found=len(found), right=right)
    for group, count in sorted(counts.items()):
        precision, recall = (count["right"] / max(count[total], 1) for total in ("found", "wanted"))
        print(f"{group:10} precision {precision:.3f}  recall {recall:.3f}  {dict(count)}")


if __name__ == "__main__":
    main()
