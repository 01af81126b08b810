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
_APPEAL_NOTICE = re.compile(r"\nRechts(?:mittel|behelfs)belehrung\b", re.IGNORECASE)
_NEARBY = [f"{name}_nearby" for name in CUES]
_INHERITED = ("error", "approval", "reported", "aside", "admission")

OPENING_WORDS, CLOSING_WORDS = 100, 120  # of the Gründe
FORMULA_WORDS = 250  # before the end of the Gründe, within which costs and leave to appeal are routine
CUE_WINDOW = 30  # words; cues near a sentence are counted per so many
INHERITANCE_DECAY = 0.7  # of an item's cues, one outline level further down
DEPTH_STEP = 0.25
CUE_IN_PARAGRAPH = 0.4  # the strength from which a cue holds for its whole paragraph


def layout_features(body: Body, starts: Array, paragraphs: Array, words: Array, cues: Array) -> FeatureTable:
    """A row for each sentence, from its start, its paragraph, its length and its counts of cues."""
    sections = {name: _within(body, name, starts) for name in (RUBRUM, TENOR, FACTS)}
    reasons = _within(body, REASONS, starts)
    if not reasons.any():
        reasons = ~(sections[RUBRUM] | sections[TENOR] | sections[FACTS])
    notice = starts >= _appeal_notice(body.text, starts[reasons])
    reasons &= ~notice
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
    in_paragraph = np.add.reduceat(cues, opens.nonzero()[0])[paragraphs]
    nearby = np.tanh(CUE_WINDOW * in_paragraph / (paragraph_words + CUE_WINDOW)[:, None])
    columns |= zip(CUES, np.minimum(cues, 2).T / 2, strict=True)
    columns |= zip(_NEARBY, nearby.T, strict=True)
    columns |= _outline(body.text, starts, opens & reasons, words, columns)
    is_late = reasons & (length - read < FORMULA_WORDS) & ((read > length / 2) | (columns["basis"] > 0))
    is_routine = (columns["costs"] + columns["admission"] > 0) | (columns["costs_nearby"] > CUE_IN_PARAGRAPH)
    formula = notice | (is_late & is_routine)
    reported = columns["reported_nearby"] * (1 + columns["history"])
    submission = columns["facts"] | (reported > CUE_IN_PARAGRAPH)
    columns |= {"formula": formula, "submission": submission, "holding": reasons & ~formula & ~submission}
    return FeatureTable.of(columns, len(starts))


def _appeal_notice(text: str, reasons: Array) -> int:
    """Where the instructions on appeal begin that end the Gründe; past the text if there are none."""
    found = _APPEAL_NOTICE.search(text, reasons[len(reasons) // 4]) if len(reasons) else None
    return found.start() if found else len(text) + 1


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
    share, history = np.ones(len(starts)), np.zeros(len(starts))
    total = max(words.sum(), 1)
    items = _items(text, starts, may_open)
    parts = [(first, end) for first, end, kind in items if kind == "roman"]
    if len(parts) > 1:  # "I." then mostly tells what the parties and the lower courts said
        history[slice(*parts[0])] = 1
    for first, end, kind in items:
        opening = min(first + (words[first] < 3), end - 1)  # a numeral may have a line of its own
        inherited[first:end] = np.maximum(INHERITANCE_DECAY * inherited[first], openings[opening])
        depth[first:end] += DEPTH_STEP
        opens_item[opening] = 1
        if kind in ("roman", "capital", "number"):
            share[first:end] = words[first:end].sum() / total
    below = {f"below_{name}": column for name, column in zip(_INHERITED, inherited.T, strict=True)}
    return below | {"depth": depth, "opens_item": opens_item, "item_share": share, "history": history}


def _items(text: str, starts: Array, may_open: Array) -> list[tuple[int, int, str]]:
    """The first sentence, the end and the kind of numeral of each item, outer items first."""
    closed = []
    open_items: dict[str, int] = {}
    for sentence, start in zip(may_open.nonzero()[0].tolist(), starts[may_open].tolist(), strict=True):
        if (numeral := _ITEM.match(text, start)) and numeral.lastgroup:
            while numeral.lastgroup in open_items:
                kind, first = open_items.popitem()
                closed.append((first, sentence, kind))
            open_items[numeral.lastgroup] = sentence
    return sorted(closed + [(first, len(starts), kind) for kind, first in open_items.items()])
