"""Mining: `python -m benchmarks.mining pairs`, and `python -m benchmarks.mining large`.

pairs  Similar sentences of each corpus, beside datasketch and an exact join.
large  `juver mine` on a corpus of the paper's larger size, made from the public texts.
"""

import json
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from corpus.passages.mining.keys import sentence_key
from corpus.passages.mining.sequences import sequences
from corpus.passages.mining.similar import TrigramSets, similar_pairs
from corpus.reading.document import Body
from corpus.reading.parse import parse_text
from tools.data import ROOT, rows

CORPORA = ("terms", "treaties", "bgh-criminal")
THRESHOLD = 0.75
SENTENCES, DISTINCT = 750_000, 450_000
Pairs = set[tuple[int, int]]


@cache
def bodies(corpus: str) -> list[Body]:
    return [parse_text(row["text"], row.get("kind", "decision")).body for row in rows(f"passages/{corpus}")]


def trigrams(key: str) -> set[str]:
    padded = f" {key} "
    return {padded[start : start + 3] for start in range(len(key))}


def with_juver(keys: list[str]) -> Pairs:
    left, right = similar_pairs(TrigramSets(keys), THRESHOLD)
    return set(zip(left.tolist(), right.tolist(), strict=True))


def with_datasketch(keys: list[str]) -> Pairs:
    """Through its bulk interface, and then verified. Set to 0.75 itself, it finds only three in four."""
    from datasketch import MinHash, MinHashLSH

    sets = [trigrams(key) for key in keys]
    index = MinHashLSH(threshold=0.7)
    found = set()
    for number, signature in enumerate(MinHash.generator([t.encode() for t in each] for each in sets)):
        for earlier in index.query(signature):
            shared = len(sets[earlier] & sets[number])
            if shared >= THRESHOLD * (len(sets[earlier]) + len(sets[number]) - shared):
                found.add((earlier, number))
        index.insert(number, signature, check_duplication=False)
    return found


def exactly(keys: list[str]) -> Pairs:
    """Prefix filtering, which misses nothing. The keys come in the order of their sets' sizes."""
    from scipy import sparse
    from sklearn.feature_extraction.text import CountVectorizer

    sets = CountVectorizer(analyzer=trigrams, dtype=np.int16).fit_transform(keys)
    sets = sets[:, np.argsort(sets.getnnz(axis=0), kind="stable")].tocsr().sorted_indices()
    sizes = sets.getnnz(axis=1)
    place = np.arange(sets.nnz) - np.repeat(sets.indptr[:-1], sizes)
    # With 1 + n more trigrams than may differ, two similar sets share 1 + n within those prefixes.
    least = np.ceil(THRESHOLD * sizes).astype(int)
    needed = np.minimum(least, 8)
    in_prefix = place < np.repeat(sizes - least + 8, sizes)
    prefixes = sparse.csr_matrix((in_prefix.astype(np.int16), sets.indices.copy(), sets.indptr.copy()))
    prefixes.eliminate_zeros()
    found = set()
    for start in range(0, len(keys), 500):
        end = np.searchsorted(sizes, sizes[start : start + 500].max() / THRESHOLD, "right")
        common = (prefixes[start:end] @ prefixes[start : start + 500].T.tocsr()).tocoo()
        left, right = common.col + start, common.row + start
        likely = (left < right) & (common.data >= needed[left])
        left, right = left[likely], right[likely]
        shared = sets[left].multiply(sets[right]).getnnz(axis=1)
        similar = shared >= THRESHOLD * (sizes[left] + sizes[right] - shared)
        found |= set(zip(left[similar].tolist(), right[similar].tolist(), strict=True))
    return found


def timed(join: Callable[[list[str]], Pairs], keys: list[str]) -> tuple[Pairs, float]:
    join(keys[:50])  # imports
    start = time.process_time()
    return join(keys), time.process_time() - start


def pairs() -> None:
    for corpus in CORPORA:
        texts = {sentence.text for body in bodies(corpus) for row in sequences(body) for sentence in row}
        keys = sorted({sentence_key(text, "de") for text in texts}, key=lambda key: (len(trigrams(key)), key))
        exact, seconds = timed(exactly, keys)
        print(f"{corpus}: {len(keys):,} distinct keys; exact join {len(exact):,} pairs in {seconds:.1f} s")
        for name, join in (("Juver", with_juver), ("datasketch", with_datasketch)):
            found, seconds = timed(join, keys)
            share = len(found & exact) / len(exact)
            print(f"  {name:<11} {share:.2%} of them, {len(found - exact)} others, in {seconds:.2f} s")


def large_corpus() -> Iterator[dict[str, Any]]:
    """The public documents over and over. A copy keeps some sections, and damages or rewrites the rest."""
    chance = random.Random(1)
    originals = [sequences(body) for corpus in CORPORA for body in bodies(corpus)]
    words = [word for rows in originals[::7] for row in rows for s in row for word in s.text.split()]
    words = [word for word in words if word.isalpha()]

    def changed(text: str) -> str:
        """One time in five a misread letter, else another sentence of the same length."""
        share = 0.6 if chance.random() < 0.8 else 0
        text = re.sub(
            r"(?<= )\w{4,}(?= )", lambda m: chance.choice(words) if chance.random() < share else m[0], text
        )
        at = chance.randrange(1, max(2, len(text) - 2))
        return text[:at] + chance.choice("ilcemnrt") + text[at + 1 :]

    seen: set[str] = set()
    count = 0
    for number in range(10**6):
        lines = []
        for row in originals[number % len(originals)]:
            renew = number >= len(originals) and len(seen) < count * DISTINCT / SENTENCES
            texts = [changed(s.text) if renew and not s.is_heading else s.text for s in row]
            seen.update(texts)
            lines += texts
        count += len(lines)
        yield {"id": str(number), "text": "\n".join([*lines, f"Ausfertigung Nr. {number}."])}
        if count >= SENTENCES * 1.01:
            return


def juver(home: str, *arguments: str) -> tuple[str, float, float, float]:
    """A command's output, wall-clock seconds, CPU seconds and peak memory in GB."""
    start = time.monotonic()
    command = [sys.executable, str(ROOT / "manage.py"), *arguments]
    process = subprocess.Popen(
        command, env=os.environ | {"JUVER_HOME": home}, stdout=subprocess.PIPE, text=True
    )
    output = process.stdout.read() if process.stdout else ""
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"juver {arguments[0]} failed")
    return output, time.monotonic() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 2**20


def large() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "large.jsonl")
        path.write_text("".join(json.dumps(row) + "\n" for row in large_corpus()))
        juver(f"{folder}/home", "ingest", str(path), "--collection", "large")
        output, wall, cpu, memory = juver(f"{folder}/home", "mine", "large", "--json")
    print({name: value for name, value in json.loads(output).items() if name != "most_shared"})
    print(f"juver mine: {cpu:.0f} CPU s, {wall:.0f} s on the clock, {memory:.2f} GB at most")


if __name__ == "__main__":
    {"pairs": pairs, "large": large}.get("".join(sys.argv[1:]), lambda: sys.exit(__doc__))()
