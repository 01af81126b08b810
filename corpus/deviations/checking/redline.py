"""The standard, turned word by word into what a document says: one deviation, or the whole text."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from rapidfuzz.distance import Indel

from corpus.deviations.checking.findings import Deviation, Reason
from corpus.deviations.checking.results import Anchor, Checked
from corpus.passages.mining.redline import RedlineRun, redline
from corpus.reading.document import Span
from corpus.text.patterns import ONLY_ENUMERATORS

UNRELATED = 0.4  # the share of words in common, below which those few would only chop both sentences up
_LETTER = re.compile(r"\s*\S|\s+")
_PIECE = re.compile(r"\n| |[^\n ]+")


class RedlinePart(NamedTuple):
    """A part of the whole text's redline, and the deviations in it."""

    runs: list[RedlineRun]
    deviations: Sequence[Deviation] = ()


def redline_of(deviation: Deviation) -> list[RedlineRun]:
    standard, text = deviation.standard, deviation.text
    if deviation.kind == "reordered" or (not standard and not deviation.is_material):
        return [RedlineRun("same", text)]
    if not (text and standard):
        return [RedlineRun("inserted", text) if text else RedlineRun("deleted", standard)]
    places = [rating.place for rating in deviation.ratings if rating.place]
    if (
        not places
        and deviation.is_material
        and Indel.normalized_similarity(standard.split(), text.split()) < UNRELATED
    ):
        return [RedlineRun("deleted", standard), RedlineRun("inserted", " " + text)]
    return redline(standard, text, places or None)


def changed_spans(deviation: Deviation) -> Iterator[Span]:
    """Where the document has other words than the standard."""
    at = deviation.start
    for run in _exact_redline(deviation) if deviation.kind == "changed" else ():
        if run.role == "inserted":
            yield Span(at + len(run.space), at + len(run.text))
        at += len(run.text) * (run.role != "deleted")


def as_text(pieces: list[RedlineRun]) -> str:
    """In the notation of `git diff --word-diff`."""
    brackets = {"same": "{}", "deleted": "[-{}-]", "inserted": "{{+{}+}}"}
    return "".join(piece.space + brackets[piece.role].format(piece.words) for piece in pieces)


def whole_redline(text: str, checked: Checked) -> Iterator[RedlinePart]:
    """Letter for letter the document without what it deletes, and the standard without what it inserts."""
    if checked.template:
        return _against_template(text, checked.template, checked.anchors, checked.deviations)
    return _reverted(text, checked.deviations)


def _against_template(
    text: str, template: str, anchors: Sequence[Anchor], deviations: Sequence[Deviation]
) -> Iterator[RedlinePart]:
    in_draft = sorted((found for found in deviations if found.text), key=lambda found: found.start)
    in_template = sorted((found for found in deviations if found.origin >= 0), key=lambda found: found.origin)
    starts, origins = [found.start for found in in_draft], [found.origin for found in in_template]
    changed = {found.start: found for found in deviations if found.kind == "changed"}
    here = there = 0
    for draft, standard in (*anchors, Anchor(Span(len(text), len(text)), Span(len(template), len(template)))):
        added = in_draft[bisect_left(starts, here) : bisect_left(starts, draft.start)]
        dropped = in_template[bisect_left(origins, there) : bisect_right(origins, standard.start - 1)]
        runs = _gap(
            template[there : standard.start], text[here : draft.start], _matter(dropped), _matter(added)
        )
        yield RedlinePart(runs, [*(found for found in dropped if not found.text), *added])
        was, now = template[standard.start : standard.end], text[draft.start : draft.end]
        if found := changed.get(draft.start):
            yield RedlinePart(_exact_redline(found), [found])
        else:
            yield RedlinePart([RedlineRun("same", now)] if was == now else _exact(redline(was, now, []), was))
        here, there = draft.end, standard.end


def _reverted(text: str, deviations: Sequence[Deviation]) -> Iterator[RedlinePart]:
    done = 0
    for found in deviations:
        if found.kind == "reordered" or (found.kind == "inserted" and not found.is_material):
            if found.start >= done:
                yield RedlinePart([RedlineRun("same", text[done : found.start])])
                yield RedlinePart([], [found])
                done = found.start
            continue
        start, end = _with_its_line(text, found) if found.kind == "inserted" else (found.start, found.end)
        start, end = max(start, done), max(end, done)
        yield RedlinePart([RedlineRun("same", text[done:start])])
        if found.kind == "changed" and start == found.start:
            runs = _exact_redline(found)
        elif found.text:
            runs = [RedlineRun("inserted", text[start:end], found.is_material)]
        else:
            gap = "\n" if found.reason == Reason.CLAUSE_DROPPED else " "
            follows = start > 0 and not text[start - 1].isspace()
            runs = [
                RedlineRun(
                    "deleted", gap + found.standard if follows else found.standard + gap, found.is_material
                )
            ]
        yield RedlinePart(runs, [found])
        done = end
    yield RedlinePart([RedlineRun("same", text[done:])])


def _with_its_line(text: str, added: Deviation) -> Span:
    """So that rejecting it leaves no empty paragraph, bare number or double space behind."""
    line = text.rfind("\n", 0, added.start) + 1
    label = text[line : added.start].strip()
    opens_line = not label or ONLY_ENUMERATORS.fullmatch(label)
    if opens_line and text[added.end : added.end + 1] in ("\n", ""):
        return Span(line - 1, added.end) if line else Span(0, min(added.end + 1, len(text)))
    return Span(added.start, added.end + 1) if opens_line else Span(added.start - 1, added.end)


def _matter(deviations: Sequence[Deviation]) -> bool:
    return any(found.is_material for found in deviations)


def _gap(standard: str, text: str, loss_matters: bool, gain_matters: bool) -> list[RedlineRun]:
    """What stands between two sentences: line ends and numbers, and whole sentences that one side lacks."""
    old, new = _PIECE.findall(standard), _PIECE.findall(text)
    head = _in_common(old, new)
    if "\n" in old[head:] or "\n" in new[head:]:  # then a whole paragraph comes or goes, with its number
        head = max((place + 1 for place in range(head) if old[place] == "\n"), default=head)
    tail = _in_common(old[head:][::-1], new[head:][::-1])
    runs = (
        RedlineRun("same", "".join(new[:head])),
        RedlineRun("deleted", "".join(old[head : len(old) - tail]), loss_matters),
        RedlineRun("inserted", "".join(new[head : len(new) - tail]), gain_matters),
        RedlineRun("same", "".join(new[len(new) - tail :])),
    )
    return [run for run in runs if run.text]


def _in_common(one: Sequence[str], other: Sequence[str]) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((place for place, (a, b) in pairs if a != b), min(len(one), len(other)))


def _exact_redline(deviation: Deviation) -> list[RedlineRun]:
    runs = redline_of(deviation)
    if [run.role for run in runs] == ["deleted", "inserted"]:
        runs = [RedlineRun("deleted", deviation.standard), RedlineRun("inserted", deviation.text)]
    return _exact(
        [run._replace(matters=run.matters and deviation.is_material) for run in runs], deviation.standard
    )


def _exact(runs: Sequence[RedlineRun], standard: str) -> list[RedlineRun]:
    """With the spaces, dashes and quotation marks too, which a redline for reading passes over."""
    found, at = [], 0
    for run in runs:
        if run.role == "inserted" or standard.startswith(run.text, at):
            found.append(run)
            at += len(run.text) * (run.role != "inserted")
            continue
        letters = _LETTER.findall(run.text)
        pairs = [(old[0], new) for new, old in zip(letters, _LETTER.finditer(standard, at), strict=False)]
        for is_same, group in groupby(pairs, lambda pair: pair[0] == pair[1]):
            was, now = map("".join, zip(*group, strict=True))
            found += [RedlineRun("same", now)] if is_same else _gap(was, now, False, False)
            at += len(was)
    return found
