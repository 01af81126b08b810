"""Plain text: one paragraph a line, or wrapped at a fixed width as when copied from a PDF."""

import re
from collections.abc import Iterable, Iterator

from corpus.reading.clauses import NAMED_DIVISION
from corpus.reading.document import FACTS, REASONS
from corpus.reading.margin_labels import labelled_numbers, with_labels_opening_lines
from corpus.reading.paged.hyphens import joinable
from corpus.reading.paged.repair import repair_if_misread
from corpus.reading.raw import Block
from corpus.reading.sections import announces_tenor, is_printed_chain, section_opened_by, split_label
from corpus.reading.vocabulary import LEADING_ABBREVIATIONS
from corpus.text.patterns import ONLY_ENUMERATORS, OPENS_ITEM, counting_up, is_closed, lone_numbers, visible

_PAGE_NUMBER = re.compile(r"[-–] ?\d{1,4} ?[-–]|(?:- )?Seite \d{1,4}(?: von \d{1,4})?(?: -)?")
_TABLE_RULE = re.compile(r"\|(?: ?:?-{3,}:? ?\|)+")
_MARGIN_NUMBER = re.compile(r"(?:Rn\. )?([1-9]\d{0,3})")
_LEADING_NUMBER = re.compile(r"([1-9]\d{0,3}) (?!\w+ \d+[/.]\d)(?=[A-ZÄÖÜ„“\"(§]|\d{1,2}\. |[a-z]{1,3}\) )")
# Reflowing often leaves the next heading at the end of a paragraph.
_TRAILING_HEADING = re.compile(
    r"(?:(?<=[.)–-] )|(?<=Rechts wegen ))(?:G ?r ?ü ?n ?d ?e|Entscheidungsgründe|Tatbestand) ?:?$"
    r"|(?:(?<=[a-zäöüß]{4}\. )|(?<=\)\. ))(?:I{1,3}|IV|VI{0,3}|[A-D])\.$"
)
_PAGE_WIDTHS = range(45, 160)


def text_blocks(text: str) -> list[Block]:
    lines = [" ".join(line.split()) for line in with_labels_opening_lines(visible(text)).splitlines()]
    lines = [line for line in lines if not _PAGE_NUMBER.fullmatch(line) and not _TABLE_RULE.fullmatch(line)]
    paragraphs = _paragraphs(_numbered(lines), _wrapping_width(lines))
    blocks = [block for number, text in paragraphs for block in _without_trailing_heading(text, number)]
    return repair_if_misread(blocks)  # the text may have come from someone else's OCR


def mended(lines: Iterable[str]) -> list[str]:
    """The lines, joined where a break plainly lies inside a sentence."""
    return [text for _, text in _paragraphs(((None, line) for line in lines), 0)]


def runs_on(line: str, following: str) -> bool:
    """Whether a line break plainly lies inside a sentence, whatever the width of the lines."""
    if _awaits_more(line):
        return True
    if is_closed(line) or OPENS_ITEM.match(following) or section_opened_by(line):
        return False
    if line.endswith(")") and line.islower() and ONLY_ENUMERATORS.fullmatch(line):
        return True
    if line.endswith("-") and line[-2:-1] != " ":
        return True
    return len(line) > 40 and following[0].islower() and not line.endswith(",") and "://" not in following[:8]


def _wrapping_width(lines: list[str]) -> int:
    """The width at which the text was wrapped, or 0 if it was not."""
    lengths = sorted(len(line) for line in lines if len(line) > 20)
    if len(lengths) < 2 or (width := lengths[len(lengths) * 9 // 10]) not in _PAGE_WIDTHS:
        return 0
    full = [line for line in lines[:-1] if len(line) > 0.8 * width]
    broken = sum(not is_closed(line) for line in full)
    return width if broken > len(full) / 2 and broken >= len(lengths) / 5 else 0


def _numbered(lines: list[str]) -> Iterator[tuple[int | None, str]]:
    """Each line with its margin number, which stands alone on the line before or leads its own."""
    labelled = [(number, line) for _, number, line in labelled_numbers(lines)]
    if any(number for number, _ in labelled):
        yield from labelled
        return
    alone, leading = lone_numbers(lines, _MARGIN_NUMBER), leading_numbers(lines)
    number_pages = leading or sum(_within_sentence(lines, at) for at in alone) > len(alone) / 2
    waiting = None
    for at, line in enumerate(lines):
        if at in alone and not waiting:
            waiting = None if number_pages else alone[at]
        elif at in leading:
            yield leading[at], line.partition(" ")[2]
        elif line or not waiting:
            yield waiting, line
            waiting = None


def leading_numbers(lines: list[str]) -> dict[int, int]:
    """The margin numbers that lead lines, by line. Outside facts and reasons such a number is a clause's."""
    found = {at: int(number[1]) for at, line in enumerate(lines) if (number := _LEADING_NUMBER.match(line))}
    if len(found) < 2:
        return {}
    headings = (at for at, line in enumerate(lines) if section_opened_by(line) in (FACTS, REASONS))
    begin = next(headings, len(lines))
    opening = {at: number for at, number in found.items() if at > begin and not _within_sentence(lines, at)}
    numbers = counting_up(opening)
    return numbers if len(numbers) > 1 and min(numbers.values()) == 1 else {}


def _within_sentence(lines: list[str], at: int) -> bool:
    before = next(filter(None, reversed(lines[max(at - 4, 0) : at])), "")
    return _awaits_more(before) or (len(before) >= _PAGE_WIDTHS.start and not is_closed(before))


def _paragraphs(lines: Iterable[tuple[int | None, str]], width: int) -> Iterator[tuple[int | None, str]]:
    pieces: list[str] = []
    first_number, previous, gap = None, "", False
    for number, line in lines:
        if not line:
            gap = True
            continue
        # An empty line within a sentence is what a page break leaves behind.
        apart = number or (gap and (is_closed(previous) or len(previous) < 0.8 * width))
        if pieces and _continues(previous, line, 0 if apart else width):
            pieces[-1] = joinable(previous, line)
            first_number = first_number or number
        else:
            if pieces:
                yield first_number, "".join(pieces)
            pieces, first_number = [], number
        pieces.append(line)
        previous, gap = line, False
    if pieces:
        yield first_number, "".join(pieces)


def _continues(line: str, following: str, width: int) -> bool:
    if runs_on(line, following):
        return not section_opened_by(following)
    if not width or section_opened_by(line) or split_label(following)[0] or line.endswith(" |"):
        return False
    if is_printed_chain(line) and is_printed_chain(following):
        return False
    room_left = width - len(line) - len(following.partition(" ")[0])
    if ONLY_ENUMERATORS.fullmatch(following) and not following[0].isdigit():
        return False
    if OPENS_ITEM.match(following) or NAMED_DIVISION.match(following):
        # After "der" or "vom", a number continues the sentence.
        at_rest = is_closed(line) or line.endswith((",", " und", " oder", " sowie"))
        return room_left < 0.15 * width and not at_rest
    if is_closed(line):
        return room_left < 0.15 * width and not announces_tenor(line)
    return room_left < (0.5 if following[0].islower() else 0.3) * width


def _awaits_more(line: str) -> bool:
    """Whether the line ends in "§", "Abs." or the like."""
    last_word = line.rpartition(" ")[2].lstrip("(")
    return last_word.endswith("§") or (last_word.endswith(".") and last_word[:-1] in LEADING_ABBREVIATIONS)


def _without_trailing_heading(text: str, number: int | None) -> list[Block]:
    heading = _TRAILING_HEADING.search(text, max(len(text) - 25, 10))
    if not heading:
        return [Block(text, margin_number=number)]
    return [Block(text[: heading.start() - 1], margin_number=number), Block(heading[0])]
