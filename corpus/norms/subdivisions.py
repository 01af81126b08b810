"""The sentences, numbers and letters in the wording of one Absatz."""

import re
from typing import NamedTuple

from corpus.norms.norm import Part

_ITEM = re.compile(r"(?:(\d+[a-z]?)\.|([a-z]{1,2})\))(?!\S)")
_MONTH = "Januar|Februar|März|April|Mai|Juni|Juli|August|September|Oktober|November|Dezember"
_SENTENCE_END = re.compile(
    rf"(?<!\bAbs)(?<!\bNr)(?<!Bl)(?<!\bbzw)(?<!\bvgl)(?<!\b[A-Za-z])\.\s(?!{_MONTH}|Lebensjahr)(?=[A-ZÄÖÜ§¹²³⁴-⁹])"
)


class IndentedLine(NamedTuple):
    level: int  # of indentation
    text: str
    paths: tuple[tuple[Part, ...], ...]  # each sentence that it is part of, or the list item that it is

    @property
    def is_unmarked(self) -> bool:
        """Whether it stands in a list without a number or letter, and so may belong to several items."""
        return bool(self.level) and not _ITEM.match(self.text)


def lines_of(wording: str) -> list[IndentedLine]:
    """The lines of a `Subsection.text`. Sentences are numbered only where there are several."""
    lines = []
    sentence, is_complete = 0, True
    items: tuple[Part, ...] = ()
    for line in wording.split("\n"):
        text = line.lstrip("\t")
        level = len(line) - len(text)
        if level:
            item = _ITEM.match(text)
            items = (*items[: level - 1], _part(item)) if item else items[:level]
            first = sentence
        else:
            items = ()
            first = sentence + is_complete
            sentence = first + len(_SENTENCE_END.findall(text))
        is_complete = text.endswith(".")
        paths = tuple((Part("Satz", str(n)), *items) for n in range(first, sentence + 1))
        lines.append(IndentedLine(level, text, paths))
    if sentence > 1:
        return lines
    return [line._replace(paths=tuple(path[1:] for path in line.paths)) for line in lines]


def parts_below(wording: str, parts: tuple[Part, ...]) -> list[Part]:
    """What lies one level below these parts."""
    below = (_rest(path, parts) for line in lines_of(wording) for path in line.paths)
    return list(dict.fromkeys(rest[0] for rest in below if rest))


def is_cited(line: IndentedLine, parts: tuple[Part, ...]) -> bool:
    """Whether the line is a list item that these parts name."""
    return (
        bool(line.level)
        and any(part.label != "Satz" for part in parts)
        and _rest(line.paths[0], parts) is not None
    )


def _rest(path: tuple[Part, ...], parts: tuple[Part, ...]) -> tuple[Part, ...] | None:
    """The path after these parts, if it leads through them. Citations often skip the sentence."""
    if parts and parts[0].label != "Satz" and path and path[0].label == "Satz":
        path = path[1:]
    return path[len(parts) :] if path[: len(parts)] == parts else None


def _part(item: re.Match[str]) -> Part:
    if item[1]:
        return Part("Nr.", item[1])
    return Part("Buchst." if len(item[2]) == 1 else "DBuchst.", item[2])
