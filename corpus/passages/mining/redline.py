"""One wording, turned word by word into another."""

import re
from itertools import accumulate
from typing import Literal, NamedTuple

from corpus.passages.mining.places import Stretch, differences
from corpus.passages.mining.tokens import form_keys, tokenize

_WORD = re.compile(r"\s*(?:\d+(?:[.,'’]\d+)*(?!\w)|\w+|\(\w{1,3}\)|\[[^\]\n]{1,80}\]|\S)")
_SAME_SIGNS = str.maketrans("‐‑–—„“”«»", '----"""""')


class RedlineRun(NamedTuple):
    role: Literal["same", "deleted", "inserted"]
    text: str
    matters: bool = True  # false for a minor difference beside a material one

    @property
    def words(self) -> str:
        return self.text.lstrip()

    @property
    def space(self) -> str:
        return self.text.removesuffix(self.words)


def redline(standard: str, text: str, material: list[tuple[int, int]] | None = None) -> list[RedlineRun]:
    """`material` names the places of `text` that matter, where not all do."""
    old, new = _WORD.findall(standard), _WORD.findall(text)
    pieces, done, offsets = [], 0, [0, *accumulate(map(len, new))]
    for stretch in _joined(differences(list(map(_plain, old)), list(map(_plain, new))), new):
        inserted = "".join(new[stretch.other_start : stretch.other_end])
        start = offsets[stretch.other_start]
        matters = material is None or any(
            a <= start + len(inserted) and start + bool(inserted) <= b for a, b in material
        )
        pieces += [
            RedlineRun("same", "".join(new[done : stretch.other_start])),
            RedlineRun("deleted", "".join(old[stretch.start : stretch.end]), matters),
            RedlineRun("inserted", inserted, matters),
        ]
        done = stretch.other_end
    return [piece for piece in (*pieces, RedlineRun("same", "".join(new[done:]))) if piece.text]


def variant_redline(reference: str, text: str) -> list[RedlineRun]:
    """Other words matter; what fills a slot, and inflection, do not."""
    tokens = tokenize(text)
    stretches = differences(form_keys(tokenize(reference)), form_keys(tokens))
    return redline(reference, text, [stretch.characters(tokens, len(text)) for stretch in stretches])


def _plain(word: str) -> str:
    return word.strip().translate(_SAME_SIGNS)


def _joined(stretches: list[Stretch], words: list[str]) -> list[Stretch]:
    """Two changes with only a sign or an article between them read better as one."""
    joined = stretches[:1]
    for stretch in stretches[1:]:
        last = joined[-1]
        between = words[last.other_end : stretch.other_start]
        if len(between) == 1 and re.fullmatch(r"\s*(?:\W|d[eia]\w)", between[0]):
            joined[-1] = Stretch(last.start, stretch.end, last.other_start, stretch.other_end)
        else:
            joined.append(stretch)
    return joined
