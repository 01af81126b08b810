"""Born-digital PDFs: docket numbers and dates, and the speed of a whole parse beside pdfplumber's bare text.

python -m benchmarks.pdf [--sample N]
"""

import argparse
import io
import json
import resource
import sys
from pathlib import Path

import pdfplumber

from corpus.reading.document import ParsedDocument
from tests.corpus.reading.paged.real_files import FILES, parsed, sample
from tools.data import SCORERS


def cpu_seconds() -> float:
    """Of this process and of the programs that it ran."""
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


def print_facts_found(documents: list[ParsedDocument]) -> None:
    sys.path.insert(0, str(SCORERS))
    from score_files import score

    names = {document.source for document in documents}
    facts = map(json.loads, (FILES / "facts.jsonl").read_text(encoding="utf-8").splitlines())
    answers = [
        {"source": d.source, "docket": d.metadata.docket, "date": str(d.metadata.date)} for d in documents
    ]
    print(f"Docket number and date, {len(documents)} files:", end=" ")
    score([fact for fact in facts if Path(fact["file"]).name in names], answers)


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--sample", type=int, help="number of files to time (default: all)")
    folders = ("pdf-bgh", "pdf-other")
    print_facts_found([parsed(path.name, path.read_bytes()) for path in sample(folders, None)])
    pages, ours, theirs = 0, 0.0, 0.0
    for path in sample(folders, options.parse_args().sample):
        data = path.read_bytes()
        start = cpu_seconds()
        parsed(path.name, data)
        middle = cpu_seconds()
        with pdfplumber.open(io.BytesIO(data)) as pdf:
            pages += len([page.extract_text() for page in pdf.pages])
        ours, theirs = ours + middle - start, theirs + cpu_seconds() - middle
    print(f"Pages per CPU second, of {pages}: Juver {pages / ours:.0f}, pdfplumber {pages / theirs:.1f}")
    print(f"{theirs / ours:.1f}×")


if __name__ == "__main__":
    main()
