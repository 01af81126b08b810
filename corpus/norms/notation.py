"""Chains in the house styles: one lenient reader for them all, and a writer for each."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from corpus.norms.grammar import COMMON_PLACES, LABELS, PLACES, ROMAN, VERSION, any_of
from corpus.norms.law_names import ABBREVIATION, abbreviated_law, named_law, with_version
from corpus.norms.laws import Law, juris_name, marker_of
from corpus.norms.norm import Norm
from corpus.norms.places import norms_at, read_places

_PLACES = re.compile(rf"(?:(?<![^\W\d])|(?=§)){PLACES}")
_COMMON_PLACES = re.compile(rf"(?:(?<![^\W\d])|(?=§)){COMMON_PLACES}")
_NAMES_RULES = re.compile(r"\wSt[RH]\b|AKB")
_ENTRY = re.compile(r"[^;\n\r\t|]+")
_CAPTION = re.compile(r"</?NORM(?:ENKETTE)?>|\bNorm(?:en|enketten?)?:", re.IGNORECASE)
_BULLET = re.compile(r"^\s*(?:[-–•·▪*]\s|\d\d?[.)]\s(?=§|Art))")
_RUN_TOGETHER = re.compile(r"(?<=\d[a-z])(?=ff(?:aF)?\b)|(?<=ff)(?=aF\b)")  # juris prints "§§ 850cff"
_WITHOUT_NUMBER = re.compile(r"^(?:Abs|S|Nr|Alt)\.?\s(?=[A-Z])")  # a slip: "§ 66 Abs StGB"
_YEAR = re.compile(r"(?:18|19|20)\d\d")
_LABEL = re.compile(
    rf"\b(?:{any_of(LABELS)})(?=\.?\s?\d|\.?\s[a-z]\b)|(?<=\d\.\s)(?:alt|hs|var)\b", re.IGNORECASE
)
_CASED = {spelling.lower(): spelling for spelling in LABELS}
_SMALL_NUMERAL = re.compile(r"(?<=[\d,]\s)[ivx]{1,5}\b(?!\.\s?[vd]\b)|(?<=\d[a-z]\s)[ivx]{1,5}\b(?!\.)")
_LARGE_LETTER = re.compile(r"(?<=\d)[A-Z]\b|\b(?:FF|UND|BIS)\b")
_INDEX_KEYS = re.compile(r"(?:(?:[A-Z][a-z]?|\([A-Z][a-z]?\))(?:\s|$))+")
_INDEX_KEY = "[A-HJ-RT-UWYZ][a-z]?"
_LISTED_INDEX_KEYS = re.compile(rf"(?<=\d\s){_INDEX_KEY}(?:,\s{_INDEX_KEY}){{0,5}}(?=,\s\d)")
_AFTER_LAW = re.compile(
    rf"(?<!\S)({ABBREVIATION})(?:\s{VERSION})?(?:,|\sund|\si\.?\s?V\.?\s?m\.?)\s(?=\d{{1,4}}[a-z]?[\s,])"
)
_QUOTED = re.compile(r"\s*„(.+)“\s*")
_NOTE = re.compile(r"\s(?:analog|entsprechend)$|^i\.?\s?V\.?\s?m\.?\s|^und\s|\s(?:i\.?\s?V\.?\s?m\.?|und)$")
_INNER_LINK = re.compile(
    r",(?![^()]{0,60}\))|(?<=\s)(?:i\.?\s?V\.?\s?m\b\.?|in Verbindung mit|und$|sowie$)", re.I
)
_UNMARKED = re.compile(r"(?<![^\s,])\d{1,4}[a-z]?(?![\w/]|\.)")


class _Piece(NamedTuple):
    """Places with the words on either side, as far as the commas. Or only words."""

    before: str
    places: str
    after: str
    written: str


def parse_chain(text: str) -> tuple[Norm, ...]:
    """The norms of a chain in any house style or as typed, each once. What is no norm is kept as written."""
    text = _CAPTION.sub("\n", unicodedata.normalize("NFC", text).replace("\xad", ""))
    norms: list[Norm] = []
    leading: Law | None = None  # in the law-first styles, it holds until the next law is named
    for entry in _ENTRY.findall(text):
        if quoted := _QUOTED.fullmatch(entry):
            norms.append(Norm(unparsed=quoted[1]))
            continue
        for piece in _pieces(" ".join(_RUN_TOGETHER.sub(" ", _BULLET.sub("", entry)).split())):
            found, leading = _read_piece(piece, leading, norms)
            norms += found
    return tuple(dict.fromkeys(norms))


def recased(text: str) -> str:
    """The text with labels and numerals in the case that the grammar expects. Its length stays the same."""
    if text.islower():
        text = _SMALL_NUMERAL.sub(lambda m: m[0].upper() if m[0].upper() in ROMAN else m[0], text)
    text = _LARGE_LETTER.sub(lambda m: m[0].lower(), text)
    return _LABEL.sub(lambda m: _CASED.get(m[0].lower(), m[0]), text)


def _pieces(entry: str) -> Iterator[_Piece]:
    entry = _with_markers(entry)
    cased = _LISTED_INDEX_KEYS.sub(lambda keys: " " * len(keys[0]), recased(entry))
    places = _PLACES if _NAMES_RULES.search(entry) else _COMMON_PLACES  # else "H 1" is an index key
    matches = [match for match in places.finditer(cased) if not _is_inside_name(cased, match)]
    edges = [0, *(edge for match in matches for edge in match.span()), len(entry)]
    gaps = [
        _INNER_LINK.split(entry[start:end].rstrip())
        for start, end in zip(edges[::2], edges[1::2], strict=True)
    ]
    if not matches:
        yield from (_Piece(words.strip(), "", "", words.strip()) for words in gaps[0] if words.strip())
        return
    before = gaps[0].pop()
    loose = gaps[0]
    law_leads = bool(before.strip())
    for index, match in enumerate(matches, start=1):
        yield from (_Piece(words.strip(), "", "", words.strip()) for words in loose if words.strip())
        gap = gaps[index]
        next_before = gap.pop() if index < len(matches) and (len(gap) > 1 or law_leads) else ""
        after, *loose = gap or [""]
        written = " ".join(f"{before} {entry[match.start() : match.end()]}{after}".split())
        yield _Piece(before.strip(), match[0], after.strip(" .:"), written)
        before = next_before
    yield from (_Piece(words.strip(), "", "", words.strip()) for words in loose if words.strip())


def _is_inside_name(text: str, match: re.Match[str]) -> bool:
    """As in "Verordnung (EWG) Nr. 1408" and "ZPO§522ÄndG"."""
    before, after = text[max(match.start() - 2, 0) : match.start()], text[match.end() : match.end() + 1]
    return (match[0].startswith("N") and before == ") ") or (before.isalpha() and after.isalpha())


def _with_markers(entry: str) -> str:
    """Two norms lack their § in "823 bgb, 286 zpo", and one list in "823, 826 bgb"."""
    if "§" in entry or "Art" in entry:
        return _AFTER_LAW.sub(_with_next_marker, entry)
    parts = entry.split(", ")
    marked = list(map(_with_marker, parts))
    return _with_marker(entry) if any(map(str.__eq__, parts, marked)) else ", ".join(marked)


def _with_next_marker(law_and_link: re.Match[str]) -> str:
    """In "§§ 7 StVG, 115 VVG" one sign serves both laws."""
    if not abbreviated_law(law_and_link[1]):
        return law_and_link[0]
    return law_and_link[0] + ("§§ " if "§" in law_and_link.string else "Art. ")


def _with_marker(entry: str) -> str:
    """Supply the § that "823 I bgb" and "bgb 823" leave out."""
    if re.search(r"§|\bart", entry, re.IGNORECASE) or _PLACES.match(recased(entry)):
        return entry
    for number in _UNMARKED.finditer(entry, 0, 40):
        name, rest = entry[: number.start()], entry[number.start() :]
        places = _PLACES.match(recased("§ " + rest))
        found = named_law(name or (rest[places.end() - 2 :].partition(",")[0] if places else ""))
        if not places or not found or not found[1] or (name and _is_part_of_name(name, number[0])):
            continue
        return f"{name}{marker_of(found[0].name).lower()} {rest}"
    return entry


def _is_part_of_name(name: str, number: str) -> bool:
    """The 5 of "SGB 5" and the year of "EStG 2009". Only the BGB and fee tables count that high."""
    found = named_law(name if _YEAR.fullmatch(number) else name + number)
    return bool(found and found[1] and not found[0].name.startswith(("BGB", "VV ", "KV ")))


def _read_piece(piece: _Piece, leading: Law | None, so_far: list[Norm]) -> tuple[Sequence[Norm], Law | None]:
    """The piece's norms, and the law that leads from here on."""
    unparsed = [Norm(unparsed=piece.written)]
    if not piece.places:
        is_key = leading and _INDEX_KEYS.fullmatch(piece.before)
        return ([], leading) if is_key else ([_without_place(piece.before)], None)
    after = _NOTE.sub("", f" {_WITHOUT_NUMBER.sub('', piece.after)}").strip()
    if piece.before:
        leading = _law(piece.before)
        if not leading:
            return unparsed, None
    elif not (leading and _INDEX_KEYS.fullmatch(after)) and (law := _law(after)):
        return norms_at(piece.places, law), None
    elif not leading and not after and so_far and so_far[-1].law and not so_far[-1].path:
        heading = so_far.pop()  # the law stood on a line of its own
        leading = Law(heading.law, heading.version)
    if not leading:
        return unparsed, None
    if not after or _INDEX_KEYS.fullmatch(after):
        return norms_at(piece.places, leading), leading
    if (dated := _law(f"BGB {after}")) and dated.name == "BGB":
        return norms_at(piece.places, with_version(leading, dated.version)), leading
    return ([*norms_at(piece.places, leading), _without_place(after)] if piece.before else unparsed), leading


def _without_place(words: str) -> Norm:
    law = _law(words)
    return Norm(law.name, version=law.version) if law else Norm(unparsed=words)


def _law(name: str) -> Law | None:
    found = named_law(name.strip(" :"))
    return found[0] if found else None


def format_chain(norms: Iterable[Norm], style: str = "plain") -> str:
    """The chain in one of the `STYLES`. `parse_chain` reads each of them back."""
    return _WRITERS[style](list(norms))


def _listed(norms: list[Norm], write: Callable[[Norm], str]) -> str:
    """Joined by commas. Semicolons fence an unparsed entry, so that it cannot merge with its neighbours."""
    groups = groupby(norms, key=lambda norm: bool(norm.unparsed))
    return "; ".join(("; " if unparsed else ", ").join(map(write, group)) for unparsed, group in groups)


def _juris(norm: Norm) -> str:
    place = re.sub(r" (ff?)\.$", r"\1" if norm.following == "ff." else r" \1.", norm.place)
    place = re.sub(r"(?<=[a-zA-Z]{2})\.(?= )", "", place).replace("Satz ", "S ")
    if norm.following == "ff." and not place[-3].isdigit():
        place = place[:-2] + " ff"
    return norm.unparsed or f"{place} {juris_name(Law(norm.law, norm.version))}".lstrip()


def _law_first(norms: list[Norm]) -> Iterator[str]:
    """One entry for each run of norms of the same law: "BGB § 307 Abs. 1, Abs. 2, § 823"."""
    entry = ""
    for previous, norm in zip([Norm(), *norms], norms, strict=False):
        same_law = (previous.law, previous.version) == (norm.law, norm.version)
        if same_law and previous.path and norm.path and (rest := _continuation(previous, norm)):
            entry += f", {rest}"
            continue
        if entry:
            yield entry
        entry = (
            _fenced(norm) if norm.unparsed else " ".join(filter(None, (norm.law, norm.version, norm.place)))
        )
    if entry:
        yield entry


def _fenced(norm: Norm) -> str:
    """An unparsed "§ 5" is put in quotation marks, or it would seem to belong to the law before it."""
    return norm.unparsed if norm in parse_chain(f"BGB § 1; {norm.unparsed}") else f"„{norm.unparsed}“"


def _continuation(previous: Norm, norm: Norm) -> str:
    """The shortest way to go on from one place to the next that cannot be misread."""
    wanted = tuple((each.path, each.following) for each in (previous, norm))
    below = " ".join(filter(None, (*map(str, norm.path[1:]), norm.following)))
    for rest in (below, norm.place) if norm.subsection and previous.subsection else (norm.place,):
        if read_places(f"{previous.place}, {rest}") == wanted:
            return rest
    return ""


_WRITERS: dict[str, Callable[[list[Norm]], str]] = {
    "plain": lambda norms: _listed(norms, str),
    "juris": lambda norms: _listed(norms, _juris),
    "bgh": lambda norms: "; ".join(_law_first(norms)),
    "beck": lambda norms: "\n".join(_law_first(norms)),
    "lines": lambda norms: "\n".join(entry for norm in norms for entry in _law_first([norm])),
}
STYLES = tuple(_WRITERS)
