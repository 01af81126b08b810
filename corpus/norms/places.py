"""What a list of places means: "§§ 263 Abs. 1, 3 Satz 2, 53" names three of them."""

import re
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from corpus.norms import outline
from corpus.norms.grammar import (
    ANNEX_LABELS,
    RANKS,
    SECTION_LABELS,
    TOP_LABELS,
)
from corpus.norms.laws import Law, marker_of
from corpus.norms.norm import Norm, Part
from corpus.norms.tokens import FOLLOWING, PlaceToken, tokenize

LONGEST_RANGE = 20  # a longer range of sections stays one norm; any other is given by its two ends
_RANGE_LINKS = frozenset({"bis", "-", "–"})
_MIXED = ("EGBGB", "EGAO", "EGInsO", "RBerG")  # their articles hold §§
# Without "Art.", these are a Betriebsvereinbarung and a Land's Wassergesetz.
_NAMESAKES = {"BayVerf": "BV", "WG": "WG"}
# The DSGVO has no Absatz 1f, so "Art. 6 Abs. 1 f" names a Buchstabe.
_BARE_LETTER = re.compile(r"((?:Abs\.?|Absatz|S\.?|Satz)\s?\d|\sI{1,3}(?:\s\d)?)\s?([a-z])\b(?!\.)")
_LETTERED_NUMBER = re.compile(r"(\d+)([a-z])")
# The annexes that are cited as laws of their own.
_FEE_TABLES = {"RVG": "VV RVG", "GKG": "KV GKG", "GNotKG": "KV GNotKG", "FamGKG": "KV FamGKG"}
_ONCE_IN_A_PATH = (*SECTION_LABELS, "Abs.")
_NESTING = ("AHB", "AKB", "ARB", "AUB")  # as in "§ 4 Abs. 1 Nr. 6 Abs. 3 AHB"
_MOST_SUBSECTIONS = 15
_FIRST_FEE = 1000
# Two citations in three look like this, and need none of the rules for lists.
_PLAIN = re.compile(
    r"(§|Art\.)\s([0-9]+[a-z]?)(?:\sAbs\.?\s([0-9]+))?"
    r"(?:\sS(?:atz|\.)?\s([0-9]+))?(?:\sNr\.?\s([0-9]+))?"
)
_DIGITS = re.compile(r"[0-9]*")

Path = tuple[Part, ...]


class Place(NamedTuple):
    path: Path
    following: str


@lru_cache(maxsize=20_000)
def norms_at(written: str, law: Law) -> tuple[Norm, ...]:
    """The norms at these places of a law. "§ 3 GG" is taken for Art. 3."""
    if (plain := _PLAIN.fullmatch(written)) and marker_of(law.name) == plain[1]:
        marker, section, subsection, sentence, number = plain.groups("")
        parts = ((Part("Satz", sentence),) if sentence else ()) + ((Part("Nr.", number),) if number else ())
        return (Norm(law.name, section, subsection, parts, marker, "", law.version),)
    if law.name == "DSGVO":
        written = _BARE_LETTER.sub(r"\1 lit. \2", written)
    places = read_places(written, law.name in _NESTING)
    marker = places[0].path[0].label
    if marker != "Art." and law.name in _NAMESAKES:
        law = law._replace(name=_NAMESAKES[law.name])
    elif marker == "§" and marker_of(law.name) == "Art." and not law.name.startswith(_MIXED):
        places = read_places(written.replace("§§", "Artt.").replace("§", "Art."))
    elif marker in ANNEX_LABELS and law.name in _FEE_TABLES and all(map(_is_fee, places)):
        law, places = law._replace(name=_FEE_TABLES[law.name]), tuple(Place(p[1:], f) for p, f in places)
    norms = _norms(places, law)
    if (
        written.startswith("§§")
        and "Abs" in written
        and not law.version
        and any(outline.exists(norm) is False for norm in norms)
    ):
        possible = (other for other in _other_readings(written, law) if all(map(outline.exists, other)))
        return next(possible, norms)
    return norms


@lru_cache(maxsize=5_000)
def possible_readings(written: str, law: Law) -> tuple[tuple[Norm, ...], ...]:
    """The further meanings that the law allows: "§§ 2 Abs. 1, 3" may also name § 2 Abs. 3."""
    usual = norms_at(written, law)
    return tuple(
        norms
        for norms in _other_readings(written, law)
        if norms != usual and not any(outline.exists(norm) is False for norm in set(norms) - set(usual))
    )


def with_letters(norm: Norm) -> Norm:
    """The BGB's § 309 has no Nr. 7b, but a Nr. 7 with a Buchstabe b."""
    for index, (label, number) in enumerate(norm.parts):
        written = _LETTERED_NUMBER.fullmatch(number) if label == "Nr." and number[-1:].islower() else None
        if written and written[2] in outline.letters(norm, written[1]):
            below = norm.parts[index + 1 :]
            if not below or below[0].label != "Buchst.":
                below = (Part("Buchst.", written[2]), *below)
            return replace(norm, parts=(*norm.parts[:index], Part(label, written[1]), *below))
    return norm


def _norms(places: tuple[Place, ...], law: Law) -> tuple[Norm, ...]:
    norms = [Norm.from_path(law.name, path, following, law.version) for path, following in places]
    return tuple([with_letters(norm) if norm.parts else norm for norm in norms])


def _is_fee(place: Place) -> bool:
    return len(place.path) > 1 and place.path[1].label == "Nr." and _value(place.path[1].number) >= _FIRST_FEE


def _other_readings(written: str, law: Law) -> list[tuple[Norm, ...]]:
    """With one bare number after an Absatz taken for an Absatz, or for a section."""
    tokens, plural = tokenize(written)
    doubtful = (
        index
        for index, (before, token) in enumerate(pairwise(tokens[:LONGEST_RANGE]), start=1)
        if before.label == "Abs."
        and token.link in (",", "und")
        and not token.label
        and _value(before.number) < _value(token.number) <= _MOST_SUBSECTIONS
    )
    return [
        _norms(
            _places([*tokens[:index], tokens[index]._replace(label=label), *tokens[index + 1 :]], plural), law
        )
        for index in doubtful
        for label in ("Abs.", "§")
        if label == "Abs." or _value(tokens[index].number) > _value(tokens[0].number)
    ]


@lru_cache(maxsize=20_000)
def read_places(written: str, nesting: bool = False) -> tuple[Place, ...]:
    """The places in a text that `grammar.PLACES` matches. With `nesting`, a Nummer may have Absätze."""
    return _places(*tokenize(written), nesting)


def _places(tokens: list[PlaceToken], plural: bool, nesting: bool = False) -> tuple[Place, ...]:
    owes_section = plural and not any(t.label in SECTION_LABELS for t in tokens[1:])
    places: list[Place] = []
    path: Path = ()
    following = ""
    for index, (link, label, number) in enumerate(tokens):
        if label == FOLLOWING:
            following = number
        elif not link and path and path[-1] == (label, number):  # a slip: "Abs. 1 Abs. 1"
            continue
        elif not link and not following and not (path and _lacks_comma(path, label, number, nesting)):
            path += (Part(label or _label_below(path, number), number),)
        else:
            if (
                not label
                and len(number) == 1
                and number.isalpha()
                and (last := _LETTERED_NUMBER.fullmatch(path[-1].number))
            ):
                level, label, number = len(path) - 1, path[-1].label, last[1] + number  # "Nr. 7a und b"
            elif label:
                level = 0 if _is_next_fee(path, label, number) else _level_of_label(path, label)
            else:
                level, label = _level_of_number(path, tokens, index, plural, owes_section)
                owes_section = owes_section and level > 0
            if link in _RANGE_LINKS and not following and _ends_long_range(path, label, level, tokens, index):
                following = f"bis {number}"
                continue
            if level < len(path):
                places.append(Place(path, following))
                if link in _RANGE_LINKS and path[level].label == label:
                    between = _between(path[level].number, number)
                    places += (Place((*path[:level], Part(label, n)), "") for n in between)
            path, following = (*path[:level], Part(label, number)), ""
    places.append(Place(path, following))
    return tuple(places)


def _ends_long_range(path: Path, label: str, level: int, tokens: list[PlaceToken], index: int) -> bool:
    """Whether this token ends a range of whole sections that cannot be listed: "§§ 305 bis 340"."""
    is_whole = len(path) == 1 and not level and (index + 1 == len(tokens) or tokens[index + 1].link)
    if not is_whole or label != path[0].label or label not in SECTION_LABELS:
        return False
    return _value(tokens[index].number) - _value(path[0].number) > LONGEST_RANGE


def _lacks_comma(path: Path, label: str, number: str, nesting: bool) -> bool:
    """As in "§ 42 § 44" and "Abs. 1 Abs. 2a". But a fee has numbers of its own: "Nr. 2303 Nr. 4"."""
    last = path[-1]
    if label in _ONCE_IN_A_PATH and not (nesting and label == "Abs." and last.label != label):
        return any(part.label == label for part in path)
    if label != last.label or path[0].label not in SECTION_LABELS:
        return False
    if number.isalpha():
        return len(number) == len(last.number) and number > last.number
    return _value(number) > _value(last.number)


def _label_below(path: Path, number: str) -> str:
    """The label that "§ 812 I 1" and "Nr. 1 a) bb)" leave out."""
    if not number.isalpha():
        return "Satz"
    return "DBuchst." if path[-1].label == "Buchst." or len(number) > 1 else "Buchst."


def _is_next_fee(path: Path, label: str, number: str) -> bool:
    """In "Nr. 3100, Vorbem. 3" neither lies below the other."""
    if path[0].label == "Nr.":
        return label == "Vorbem."
    return path[0].label == "Vorbem." and label == "Nr." and _value(number) >= _FIRST_FEE


def _level_of_label(path: Path, label: str) -> int:
    """How much of the path still holds when the list goes on with this label."""
    for level in reversed(range(len(path))):
        if path[level].label == label:
            return level
    if label in TOP_LABELS:
        return 0
    finer = (level for level in range(1, len(path)) if RANKS[path[level].label] > RANKS[label])
    return next(finer, len(path))


def _level_of_number(
    path: Path, tokens: list[PlaceToken], index: int, plural: bool, owes_section: bool
) -> tuple[int, str]:
    """Which part of the path a bare number replaces, and its label."""
    link, _, number = tokens[index]
    if number.isalpha():
        is_lettered = path[-1].number.isalpha() or link in _RANGE_LINKS
        return (len(path) - 1, path[-1].label) if is_lettered and len(path) > 1 else (len(path), "Buchst.")
    if path[0].label in ANNEX_LABELS and path[-1].label == "Nr.":
        return len(path) - 1, "Nr."
    top = int(len(path) > 1 and path[1].label == "§")  # "Art. 229 §§ 5, 6"
    after = tokens[index + 1] if index + 1 < len(tokens) else None
    finest = len(path) - 1
    if after and not after.link and after.label in RANKS:
        finest = max(_level_of_label(path, after.label) - 1, 0)
    is_owed = owes_section and _value(number) > _value(path[top].number) and _is_last_bare(tokens, index)
    if not is_owed and not link.startswith("i"):  # after "i.V.m." comes another section
        for level in range(finest, top, -1):
            if _continues(path[level], number, plural and link == ","):
                return level, path[level].label
    if not plural and finest > top and _value(number) < 10:
        return finest, path[finest].label
    return top, path[top].label


def _is_last_bare(tokens: list[PlaceToken], index: int) -> bool:
    return not any(token.link and not token.label for token in tokens[index + 1 : index + 12])


def _continues(part: Part, number: str, sections_expected: bool) -> bool:
    """Whether a number is likely to be the next of its kind: Absätze are few, and listed upwards."""
    reach = (6 if sections_expected else 30) if part.label == "Nr." else (4 if sections_expected else 9)
    step = _value(number) - _value(part.number)
    return part.number[0].isdigit() and (0 < step <= reach or (step == 0 and number > part.number))


def _value(number: str) -> int:
    return int(_DIGITS.findall(number)[0] or 0)


def _between(first: str, last: str) -> list[str]:
    """The numbers inside a range: "1 bis 4", "a bis d", "73 bis 73c"."""
    if first.isdigit() and last.isdigit():
        inside = range(int(first) + 1, int(last))
        return list(map(str, inside)) if len(inside) < LONGEST_RANGE else []
    stem, letter = last[:-1], last[-1]
    if letter.islower() and stem in (first, first[:-1]) and (first == stem or first[-1].islower()):
        start = "a" if first == stem else chr(ord(first[-1]) + 1)
        return [stem + chr(code) for code in range(ord(start), ord(letter))]
    return []
