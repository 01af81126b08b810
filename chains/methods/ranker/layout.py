"""Where each sentence stands in a decision, and what it and the sentences above it are doing."""

import re

import numpy as np

from chains.methods.ranker.arrays import Array, Columns, FeatureTable
from chains.methods.ranker.cues import CUES
from corpus.reading.document import FACTS, REASONS, RUBRUM, TENOR, Body

_ITEM = re.compile(
    r"(?:(?P<roman>[IVX]+\.)|(?P<capital>[A-H]\.)|(?P<decimal>\d+(?:\.\d+)+\.?)|(?P<number>\d{1,2}\.)"
    r"|(?P<letter>[a-z]\))|(?P<letters>[a-z]{2,3}\))|(?P<bracketed>\(\d+\))|(?P<other>\([a-z]+\)))(?=\s|$)"
)
_INHERITED = ("error", "approval", "reported", "aside", "admission")

OPENING_WORDS, CLOSING_WORDS = 100, 120  # of the Gründe
CUE_WINDOW = 30  # words; cues near a sentence are counted per so many
INHERITANCE_DECAY = 0.7  # of an item's cues, one outline level further down
DEPTH_STEP = 0.25


def layout_features(body: Body, starts: Array, paragraphs: Array, words: Array, cues: Array) -> FeatureTable:
    """A row for each sentence, from its start, its paragraph, its length and its counts of cues."""
    sections = {name: _within(body, name, starts) for name in (RUBRUM, TENOR, FACTS)}
    reasons = _within(body, REASONS, starts)
    if not reasons.any():
        reasons = ~(sections[RUBRUM] | sections[TENOR] | sections[FACTS])
    read = np.cumsum(words * reasons) - words * reasons
    length = max((words * reasons).sum(), 1)
    opens = np.diff(paragraphs, prepend=-1) > 0
    paragraph_words = np.bincount(paragraphs, words)[paragraphs]
    columns: Columns = {
        "tenor": sections[TENOR],
        "facts": sections[FACTS] | sections[RUBRUM],
        "reasons": reasons,
        "position": read / length,
        "opening": reasons & (read < OPENING_WORDS),
        "closing": reasons & (length - read < CLOSING_WORDS),
        "opens_paragraph": opens,
        "words": np.log1p(words) / 4,
        "paragraph_words": np.log1p(paragraph_words) / 6,
    }
    for name, counts in zip(CUES, cues.T, strict=True):
        columns[name] = np.minimum(counts, 2) / 2
        columns[f"{name}_nearby"] = np.tanh(
            CUE_WINDOW * np.bincount(paragraphs, counts)[paragraphs] / (paragraph_words + CUE_WINDOW)
        )
    return FeatureTable.of(
        columns | _outline(body.text, starts, opens & reasons, words, columns), len(starts)
    )


def _within(body: Body, name: str, starts: Array) -> Array:
    inside = np.zeros(len(starts), bool)
    for section in body.sections:
        if section.name == name:
            inside |= (section.start <= starts) & (starts < section.end)
    return inside


def _outline(text: str, starts: Array, may_open: Array, words: Array, sentence_features: Columns) -> Columns:
    """An item such as "2." or "b)" opens with its result, which holds for everything below it."""
    openings = np.column_stack([sentence_features[name] for name in _INHERITED])
    inherited = np.zeros_like(openings)
    depth, opens_item = np.zeros(len(starts)), np.zeros(len(starts))
    share = np.ones(len(starts))
    total = max(words.sum(), 1)
    for first, end, kind in _items(text, starts, may_open):
        opening = min(first + (words[first] < 3), end - 1)  # a numeral may have a line of its own
        inherited[first:end] = np.maximum(INHERITANCE_DECAY * inherited[first], openings[opening])
        depth[first:end] += DEPTH_STEP
        opens_item[opening] = 1
        if kind in ("roman", "capital", "number"):
            share[first:end] = words[first:end].sum() / total
    below = {f"below_{name}": column for name, column in zip(_INHERITED, inherited.T, strict=True)}
    return below | {"depth": depth, "opens_item": opens_item, "item_share": share}


def _items(text: str, starts: Array, may_open: Array) -> list[tuple[int, int, str]]:
    """The first sentence, the end and the kind of numeral of each item, outer items first."""
    closed = []
    open_items: dict[str, int] = {}
    for sentence in np.flatnonzero(may_open).tolist():
        if (numeral := _ITEM.match(text, starts[sentence])) and numeral.lastgroup:
            while numeral.lastgroup in open_items:
                kind, first = open_items.popitem()
                closed.append((first, sentence, kind))
            open_items[numeral.lastgroup] = sentence
    return sorted(closed + [(first, len(starts), kind) for kind, first in open_items.items()])
