"""Builds the list by which a typing error is told from a real word: `python -m tools.word_list`.

It holds each word that several of the data set's decisions, treaties, shop terms or statutes have.
"""

import gzip
import re
import zipfile
from collections import Counter
from collections.abc import Iterator

from corpus.deviations.checking.misreadings import WORD_LIST
from tools.data import DATA, rows

FEWEST_DOCUMENTS = 3  # fewer may share a typing error
LONGEST = 24  # letters
CORPORA = (
    "passages/bgh-criminal",
    "passages/treaties",
    "passages/terms",
    "verdicts/train",
    "verdicts/more-courts",
)
_WORD = re.compile(rf"(?<![\w-])[a-zäöü]{{2,{LONGEST}}}(?![\w-])")


def texts() -> Iterator[str]:
    yield from (row["text"] for corpus in CORPORA for row in rows(corpus))
    yield from (f"{row.get('title')} {row.get('headnote')}" for row in rows("verdicts/chains-only"))
    with zipfile.ZipFile(DATA / "statutes.zip") as statutes:
        for name in statutes.namelist():
            yield re.sub("<[^>]*>", " ", statutes.read(name).decode())


def main() -> None:
    counts: Counter[str] = Counter()
    for text in texts():
        counts.update({word for piece in set(text.casefold().split()) for word in _WORD.findall(piece)})
    words = sorted(word for word, count in counts.items() if count >= FEWEST_DOCUMENTS)
    WORD_LIST.write_bytes(gzip.compress("\n".join(words).encode(), mtime=0))
    print(f"{len(words)} words")


if __name__ == "__main__":
    main()
