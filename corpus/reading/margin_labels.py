"""Margin numbers that say so, as the Länder portals' do when their text is copied or printed."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from corpus.reading.raw import Block
from corpus.text.patterns import OPENS_ITEM, is_closed

_LABEL = "Randnummer"
_LABELLED = re.compile(rf"{_LABEL} ?([1-9]\d{{0,3}})(?!\d) ?(.*)")
_AFTER_SENTENCE = re.compile(
    rf"{_LABEL}(?:(?<!.{_LABEL})|(?<=[.:“)] {_LABEL}))\s?(\d{{1,4}})(?=\s*[A-ZÄÖÜ„§\d(])"
)
_NUMBER = re.compile(r"[1-9]\d{0,3}")
_OPENS_PARAGRAPH = re.compile(r"[A-ZÄÖÜ„“\"(§]")
_SHORTEST_WRAPPED_LINE = 45


def with_labels_opening_lines(text: str) -> str:
    """Where copying has lost the line breaks, a label that counts on after a sentence begins a new line."""
    last = 0

    def broken(found: re.Match[str]) -> str:
        nonlocal last
        counts_on = int(found[1]) == last + 1
        last += counts_on
        return "\n" * (counts_on and text.endswith(" ", 0, found.start())) + found[0]

    return _AFTER_SENTENCE.sub(broken, text)


def labelled_numbers(lines: Sequence[str]) -> Iterator[tuple[int, int | None, str]]:
    """The lines that are left without the labels, each with its index and the margin number before it."""
    waiting, number_at, before, last = None, -1, "", 0
    for at, line in enumerate(lines):
        if line == _LABEL:
            following = next((n for n in range(at + 1, min(at + 3, len(lines))) if lines[n]), at)
            if _NUMBER.fullmatch(lines[following]):
                waiting, number_at = int(lines[following]), following
        elif line.startswith(_LABEL) and (found := _LABELLED.fullmatch(line)):
            number, rest = int(found[1]), found[2]
            runs_on = len(before) >= _SHORTEST_WRAPPED_LINE and before[-1].isalpha() and not is_closed(before)
            opens = not rest or _OPENS_PARAGRAPH.match(rest) or OPENS_ITEM.match(rest)
            if (last and number == last + 1) or (opens and not runs_on):
                waiting, line = number, rest
        if at <= number_at or (waiting and not line):
            continue
        yield at, waiting, line
        waiting, before, last = None, line, waiting or last


def with_labelled_numbers(blocks: list[Block]) -> list[Block]:
    return [
        _shortened(blocks[at], line, number) if number else blocks[at]
        for at, number, line in labelled_numbers([block.text for block in blocks])
    ]


def _shortened(block: Block, text: str, number: int) -> Block:
    cut = len(block.text) - len(text)
    return replace(
        block,
        text=text,
        margin_number=number,
        page_breaks=tuple(max(at - cut, 0) for at in block.page_breaks),
        doubtful=tuple(
            s._replace(start=s.start - cut, end=s.end - cut) for s in block.doubtful if s.start >= cut
        ),
        repairs=tuple(
            r._replace(start=r.start - cut, end=r.end - cut) for r in block.repairs if r.start >= cut
        ),
    )
