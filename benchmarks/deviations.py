"""How good the deviations are: `python -m benchmarks.deviations edits`, `… held-out [SEED]`, `… word`.

edits     The scorer's figures for the scripted edits, through `ingest`, `mine` and `deviations`.
held-out  Learns without 50 treaties and 200 decisions, checks those, and drops and adds an article in each
          treaty. It prints the highest findings.
word      Has LibreOffice accept and reject the tracked changes of every sixth draft's report, and times the
          report beside python-redlines, where that is installed with its Docxodus engine.
"""

import io
import random
import re
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path

import docx

from benchmarks.mining import CORPORA, juver
from corpus.deviations.checking.check import StandardText, compare
from corpus.deviations.checking.decisions import Formulae
from corpus.deviations.checking.findings import Deviation, Reason
from corpus.deviations.checking.learning import learn_families
from corpus.deviations.checking.redline import as_text, redline_of
from corpus.deviations.checking.report import ReportLine, as_word
from corpus.deviations.checking.standard import Family, ReferenceSentence
from corpus.passages.mining.mine import mine
from corpus.passages.mining.options import Options
from corpus.passages.mining.sources import MiningDocument
from corpus.reading.document import RUBRUM, Body, Kind, Section
from corpus.reading.parse import parse, parse_text
from corpus.reading.sources import Source
from tests.corpus.deviations.libreoffice import accepted_and_rejected
from tools.data import DATA, SCORERS, rows

TREATIES, DECISIONS = 50, 200  # held out
SUBJECTS = "Luft|Doppelbest|Investition|Rückübern|Soziale"  # in the titles; the checker never sees these
SHOWN = 25  # findings


def edits() -> None:
    cases = str(DATA / "passages/edits.jsonl.gz")
    with tempfile.TemporaryDirectory() as home:
        for corpus in CORPORA:
            juver(home, "ingest", str(DATA / f"passages/{corpus}.jsonl.gz"), "--collection", corpus)
            juver(home, "mine", corpus)
        checked = Path(home, "checked.jsonl")
        checked.write_text(juver(home, "deviations", "--json", cases)[0])
        subprocess.run([sys.executable, SCORERS / "score_edits.py", cases, checked], check=True)


def held_out(seed: str = "13") -> None:
    _treaties(random.Random(int(seed)))
    _decisions(random.Random(int(seed)))


def _material(standard: StandardText, text: str, kind: Kind = "contract") -> list[Deviation]:
    return [
        found for found in standard.check(parse_text(text, kind).body, kind).deviations if found.is_material
    ]


def _treaties(draw: random.Random) -> None:
    """A usual article is one whose heading half the treaties on that subject have."""
    treaties = [
        (re.findall(SUBJECTS, row["title"])[0], parse_text(row["text"], "contract").body)
        for row in rows("passages/treaties")
    ]
    draw.shuffle(treaties)
    standard = StandardText(learn_families(enumerate((body for _, body in treaties[TREATIES:]), 1), {}))
    sizes, headings = Counter(subject for subject, _ in treaties), defaultdict(Counter)
    for subject, body in treaties:
        headings[subject].update({_heading(section) for section in body.sections} - {"", RUBRUM})
    found, dropped, added = [], [], []
    for subject, body in treaties[:TREATIES]:
        text = body.text
        found.append(before := _material(standard, text))
        if usual := [s for s in body.sections if 2 * headings[subject][_heading(s)] >= sizes[subject]]:
            _, start, end = draw.choice(usual)
            after = _material(standard, text[:start] + text[end + 1 :])
            dropped.append(bool(_dropped(after) - _dropped(before)))
        other = draw.choice([body for about, body in treaties if about != subject and len(body.sections) > 8])
        _, start, end = draw.choice(other.sections[3:-4])
        at, article = draw.choice(body.sections[1:] or body.sections).start, other.text[start:end]
        after = _material(standard, f"{text[:at]}{article}\n{text[at:]}")
        added.append(any(each.kind == "inserted" and article[-40:] in each.text for each in after))
    print(f"treaties: {statistics.median(map(len, found))} material findings in the median one")
    print(f"  articles found: {sum(dropped)} of {len(dropped)} dropped, {sum(added)} of {len(added)} added")
    _print_highest([each for own in found for each in own])


def _heading(section: Section) -> str:
    return re.sub(r"^Art\. \w+ ?", "", section.name)


def _dropped(deviations: list[Deviation]) -> set[str]:
    return {found.standard for found in deviations if found.reason == Reason.CLAUSE_DROPPED}


def _decisions(draw: random.Random) -> None:
    texts = [row["text"] for row in rows("passages/bgh-criminal")]
    draw.shuffle(texts)
    sources = (
        MiningDocument(n, parse_text(text, "decision").body) for n, text in enumerate(texts[DECISIONS:], 1)
    )
    sentences = [
        ReferenceSentence.of({w.text: w.documents for w in mined.wordings}, mined.is_heading, mined.id)
        for mined in mine(sources, Options()).sentences.values()
    ]
    standard = StandardText(formulae=Formulae(sentences))
    found = [each for text in texts[:DECISIONS] for each in _material(standard, text, "decision")]
    print(f"decisions: {len(found) / DECISIONS:.3f} material findings a document")
    _print_highest(found)


def _print_highest(findings: list[Deviation]) -> None:
    for found in sorted(findings, key=lambda found: -found.score)[:SHOWN]:
        print(f"  {found.reason}: {' '.join(map(str, found.evidence))}")
        print(f"    {as_text(redline_of(found))[:400]!r}")


def word() -> None:
    templates = {row["id"]: _as_word_file(row["text"]) for row in rows("contracts/templates")}
    drafts = [row for row in rows("contracts/drafts") if not row["fills_a_blank"]][::6]
    pairs = [(templates[row["template"]], _as_word_file(row["text"])) for row in drafts]
    reports = _timed("Juver", _report, pairs)
    with tempfile.TemporaryDirectory() as folder:
        texts = accepted_and_rejected(reports, Path(folder))
    right = sum(
        both == (_read(draft).text, _read(template).text)
        for both, (template, draft) in zip(texts, pairs, strict=True)
    )
    print(f"LibreOffice gives the draft and the template for {right} of {len(pairs)}")
    _print_marked("Juver, as material", reports, drafts, "[@w:author='Juver: material']")
    try:
        from python_redlines.engines import DocxodusEngine
    except ImportError:
        return
    engine = DocxodusEngine()
    _print_marked(
        "python-redlines",
        _timed("python-redlines", lambda *pair: engine.run_redline("peer", *pair)[0], pairs),
        drafts,
    )


def _as_word_file(text: str) -> bytes:
    document, out = docx.Document(), io.BytesIO()
    for line in text.split("\n"):
        document.add_paragraph(line)
    document.save(out)
    return out.getvalue()


def _read(file: bytes) -> Body:
    return parse(Source("vertrag.docx", file))[0].body


def _report(template: bytes, draft: bytes) -> bytes:
    checked = compare(body := _read(draft), Family.prescribed("Vorlage", _read(template)))
    return as_word(body, checked, [ReportLine(found) for found in checked.deviations if found.is_shown], str)


def _timed(name: str, work: Callable[[bytes, bytes], bytes], pairs: list[tuple[bytes, bytes]]) -> list[bytes]:
    def cpu() -> float:
        return time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    start, reports = cpu(), [work(*pair) for pair in pairs]
    print(f"{name}: {1000 * (cpu() - start) / len(pairs):.0f} CPU ms a pair")
    return reports


def _print_marked(name: str, reports: list[bytes], drafts: list[dict], condition: str = "") -> None:
    marked = Counter(
        (
            draft["material"],
            bool(docx.Document(io.BytesIO(report)).element.xpath(f"(//w:ins|//w:del){condition}")),
        )
        for report, draft in zip(reports, drafts, strict=True)
    )
    shares = (f"{marked[kind, True]} of {marked[kind, True] + marked[kind, False]}" for kind in (True, False))
    print("{} marks {} material drafts, and {} others".format(name, *shares))


if __name__ == "__main__":
    name, *arguments = sys.argv[1:] or [""]
    parts: dict[str, Callable[..., None]] = {"edits": edits, "held-out": held_out, "word": word}
    parts.get(name, lambda *_: sys.exit(__doc__))(*arguments)
