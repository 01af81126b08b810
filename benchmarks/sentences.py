"""Sentence ends beside SoMaJo, judged by the data set's own scorer: python -m benchmarks.sentences"""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import accumulate, chain
from pathlib import Path

from somajo import SoMaJo

from corpus.reading.formats.text import text_blocks
from corpus.reading.parse import parse_text
from corpus.reading.sentences import find_sentences
from tools.data import DATA, SCORERS, rows

Split = tuple[str, list[tuple[int, int]]]  # the text as the splitter left it, and its sentences

TOKENIZER = SoMaJo("de_CMC", character_offsets=True)


def juver(raw: str) -> Split:
    text = "\n".join(block.text for block in text_blocks(raw))
    return text, list(find_sentences(text))


def somajo(raw: str) -> Split:
    return raw, _somajo_spans(raw, 0)


def somajo_on_juvers_paragraphs(raw: str) -> Split:
    paragraphs = [block.text for block in text_blocks(raw)]
    starts = accumulate((len(paragraph) + 1 for paragraph in paragraphs), initial=0)
    spans = chain.from_iterable(map(_somajo_spans, paragraphs, starts))
    return "\n".join(paragraphs), list(spans)


def _somajo_spans(paragraph: str, at: int) -> list[tuple[int, int]]:
    sentences = filter(None, TOKENIZER.tokenize_text([paragraph]))
    return [(at + tokens[0].character_offset[0], at + tokens[-1].character_offset[1]) for tokens in sentences]


def measure(splitter: Callable[[str], Split]) -> None:
    documents = rows("sentences")
    started = time.process_time()
    splits = [splitter(row["text"]) for row in documents]
    speed = sum(len(row["text"].encode()) for row in documents) / 1e6 / (time.process_time() - started)
    print(f"{splitter.__name__:28}{speed:6.2f} MB per CPU second  ", end="", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        answers = Path(folder, "parsed.jsonl")
        with answers.open("w") as lines:
            for row, (text, sentences) in zip(documents, splits, strict=True):
                print(json.dumps({"id": row["id"], "text": text, "sentences": sentences}), file=lines)
        scorer = [SCORERS / "score_sentences.py", DATA / "sentences.jsonl.gz", answers]
        subprocess.run([sys.executable, *scorer], check=True)


def measure_whole_reading() -> None:
    """All that happens to a decision's text: paragraphs, sections, sentences and citations."""
    seconds = []
    for row in rows("verdicts/dev"):
        started = time.process_time()
        parse_text(row["text"])
        seconds.append(time.process_time() - started)
    seconds.sort()
    median, mean = seconds[len(seconds) // 2], sum(seconds) / len(seconds)
    print(f"whole reading of a decision: median {median * 1000:.1f} ms, mean {mean * 1000:.1f} ms")


if __name__ == "__main__":
    measure(juver)
    measure(somajo)
    measure(somajo_on_juvers_paragraphs)
    measure_whole_reading()
