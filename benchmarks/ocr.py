"""Scans: docket numbers and dates, accuracy on rendered PDFs, and speed beside OCRmyPDF.

python -m benchmarks.ocr [facts | faxes | accuracy | speed] [--sample N] [--peer PATH]
"""

import argparse
import io
import json
import os
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np
import pypdfium2 as pdfium
from PIL import Image, ImageFilter
from rapidfuzz.distance import Levenshtein

from benchmarks.pdf import cpu_seconds, print_facts_found
from corpus.reading.document import ParsedDocument
from corpus.reading.unsure import unsure_of
from corpus.text.dockets import parse_docket
from tests.corpus.reading.paged.real_files import FILES, parsed, sample

_PARSE = (
    "import sys; from tests.corpus.reading.paged.real_files import parsed;"
    " parsed('scan.pdf', open(sys.argv[1], 'rb').read())"
)


def as_scan(pdf: bytes, seed: int) -> bytes:
    """The PDF at 200 dpi, turned 2°, with Gaussian noise of σ = 10, as JPEG of quality 40."""
    noise = np.random.default_rng(seed)
    pictures = []
    for page in pdfium.PdfDocument(pdf):
        picture = page.render(scale=200 / 72, grayscale=True).to_pil()
        grey = np.asarray(picture.rotate(2, Image.Resampling.BICUBIC, fillcolor=255))
        pictures.append(
            Image.fromarray((grey + noise.normal(0, 10, grey.shape)).clip(0, 255).astype(np.uint8))
        )
    scan = io.BytesIO()
    pictures[0].save(scan, "PDF", save_all=True, append_images=pictures[1:], resolution=200, quality=40)
    return scan.getvalue()


def as_fax(pdf: bytes, seed: int) -> bytes:
    """Its first page and a half in black and white: coarse, blurred, noisy and a little askew."""
    chance, source, pictures = np.random.default_rng(seed), pdfium.PdfDocument(pdf), []
    dpi, blur, threshold = chance.choice([110, 130, 150]), chance.uniform(0.5, 0.9), chance.uniform(135, 185)
    for number in range(min(len(source), 2)):
        page = source[number].render(scale=dpi / 72).to_pil().convert("L")
        if number:
            page.paste(255, (0, page.height // 2, page.width, page.height))
        page = page.rotate(chance.uniform(-1, 1), Image.Resampling.BILINEAR, fillcolor=255)
        grey = np.asarray(page.filter(ImageFilter.GaussianBlur(blur)))
        is_white = grey + chance.normal(0, 12, grey.shape) > threshold
        pictures.append(Image.fromarray(is_white.astype(np.uint8) * 255))
    fax = io.BytesIO()
    pictures[0].save(fax, "TIFF", save_all=True, append_images=pictures[1:], compression="tiff_lzw")
    return fax.getvalue()


def catalogue() -> dict[str, dict[str, str]]:
    facts = map(json.loads, (FILES / "facts.jsonl").read_text(encoding="utf-8").splitlines())
    return {Path(fact["file"]).name: fact for fact in facts}


def faxes() -> list[ParsedDocument]:
    """Of the Länder courts' PDFs, as the federal and EU courts' heads often begin on a later page."""
    courts = {name: fact["court"] for name, fact in catalogue().items()}
    paths = [path for path in sample(["pdf-other"], None) if not re.search("Bundes|Europ", courts[path.name])]
    return [parsed(path.name, as_fax(path.read_bytes(), seed)) for seed, path in enumerate(paths)]


def print_marks(documents: list[ParsedDocument]) -> None:
    """How many of the wrong ones are marked as unsure, and how many of the right ones."""
    facts, total, marked = catalogue(), Counter[str](), Counter[str]()
    for document in documents:
        fact, found = facts[document.source], document.metadata
        is_same = parse_docket(fact["docket"]).numbers[0] in parse_docket(found.docket).numbers
        outcome = "right" if is_same and fact["date"] == str(found.date) else "wrong"
        total[outcome] += 1
        marked[outcome] += bool(unsure_of(found, document.doubts))
    print("Marked:", ", ".join(f"{marked[outcome]} of {total[outcome]} {outcome}" for outcome in total))


def measure_facts(documents: list[ParsedDocument]) -> None:
    print_facts_found(documents)
    print_marks(documents)


def measure_accuracy(size: int) -> None:
    errors = characters = found = norms = 0
    for seed, path in enumerate(sample(["pdf-bgh"], size)):
        data = path.read_bytes()
        original, scan = parsed(path.name, data), parsed(path.name, as_scan(data, seed))
        errors += Levenshtein.distance(original.body.text, scan.body.text)
        characters += len(original.body.text)
        found += len(cited(original) & cited(scan))
        norms += len(cited(original))
    print(f"{size} files as scans: {found} of {norms} (law, §) found, {found / norms:.1%}")
    print(f"Character error: {errors / characters:.2%} of {characters}")


def cited(document: ParsedDocument) -> set[tuple[str, str]]:
    return {(norm.law, norm.section) for citation in document.body.citations for norm in citation.norms}


def measure_speed(size: int, peer: str) -> None:
    """Two pages from every sampled file, since files differ far more than the pages of one."""
    excerpt = pdfium.PdfDocument.new()
    for path in sample(["scan"], size):
        source = pdfium.PdfDocument(path)
        excerpt.import_pages(source, sorted(random.Random(path.name).sample(range(len(source)), 2)))
    with tempfile.TemporaryDirectory() as folder:
        scan = Path(folder, "scan.pdf")
        excerpt.save(scan)
        # The peer writes only text: no PDF/A conversion and no optimisation.
        options = "-l deu --deskew --rotate-pages --jobs 1 --output-type none --optimize 0 --quiet --sidecar"
        commands: dict[str, list[str | Path]] = {
            "Juver": [sys.executable, "-c", _PARSE, scan],
            "OCRmyPDF": [peer, *options.split(), Path(folder, "text.txt"), scan, "-"],
        }
        seconds = []
        for name, command in commands.items():
            start = cpu_seconds()
            subprocess.run(command, check=True, env=os.environ | {"OMP_THREAD_LIMIT": "1"})
            seconds.append(cpu_seconds() - start)
            print(f"{name}: {seconds[-1] / len(excerpt):.2f} CPU seconds a page, on {len(excerpt)} pages")
    print(f"{seconds[1] / seconds[0]:.1f}×")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "measure", nargs="?", choices=["facts", "faxes", "accuracy", "speed"], help="default: all"
    )
    parser.add_argument("--sample", type=int, default=20, help="number of files")
    parser.add_argument("--peer", default="ocrmypdf", help="the OCRmyPDF program")
    options = parser.parse_args()
    if options.measure in (None, "facts"):
        measure_facts([parsed(path.name, path.read_bytes()) for path in sample(["scan"], options.sample)])
    if options.measure in (None, "faxes"):
        measure_facts(faxes())
    if options.measure in (None, "accuracy"):
        measure_accuracy(options.sample)
    if options.measure in (None, "speed"):
        measure_speed(options.sample, options.peer)


if __name__ == "__main__":
    main()
