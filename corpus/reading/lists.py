"""XML and JSON files that list several decisions, taken apart as they stream by."""

import codecs
import hashlib
import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, count, islice
from typing import Any, NamedTuple

from lxml import etree

from corpus.reading import limits
from corpus.reading.decoding import encoding_of
from corpus.reading.formats.decision_elements import docket_in, is_known, is_whole
from corpus.reading.formats.xml import Element, name_of, spell_out_entities, stream_xml
from corpus.text.messages import Message, Refusal
from corpus.text.patterns import one_line

Chunks = Callable[[], Iterator[bytes]]  # each call begins at the file's start

_NOT_ASCII = bytes(range(128, 256))
_ROOT = re.compile(r"(?>(?:\s|<\?[^>]*>|<!--.*?-->)*)<(?:!DOCTYPE\s+)?(?:[\w-]+:)?([\w-]+)", re.S | re.I)
_SINGLE_ROOTS = ("html", "dokument", "byrecht-rspr", "akomantoso")
_OPENING_BYTES = 20_000
_DEEPEST_ENTRY = 3
# A list, a page of Open Legal Data's API, or objects one after the other.
_JSON_OPENING = re.compile(
    r'\s*(?:(?P<page>\{\s*"count"[^\[{]*"results"\s*:\s*\[)|(?P<list>\[)(?=\s*\{)|(?=\{))'
)
_BETWEEN_VALUES = re.compile(r"[\s,]*")
_LONGEST_LABEL = 60


class ListEntry(NamedTuple):
    data: bytes  # a file of its own
    label: str  # its docket number, by which a person finds it
    former_fingerprint: str


def entries_of(chunks: Chunks) -> Iterator[ListEntry]:
    """Nothing unless the file lists at least two. Raises Refusal where the list breaks off."""
    sample = next(chunks(), b"").rstrip(_NOT_ASCII)  # no half character at its end
    opening = sample[:_OPENING_BYTES].translate(None, _NOT_ASCII + b"\0").decode()  # the same in any encoding
    root = _ROOT.match(opening)
    if (root and root[1].lower() in _SINGLE_ROOTS) or not (encoding := encoding_of(sample)):
        return

    def text() -> Iterator[str]:
        return codecs.iterdecode(chunks(), encoding)

    if root:
        if shape := _xml_shape(text()):
            fingerprints = _former_fingerprints(chunks())
            yield from _xml_entries(text(), *shape, fingerprints)
    elif _JSON_OPENING.match(opening) and _has_two(_json_values(text())):
        fingerprints = _former_fingerprints(chunks())
        for value in _json_values(text()):
            data = json.dumps(value, ensure_ascii=False).encode(errors="backslashreplace")
            yield ListEntry(data, _json_label(value), next(fingerprints))


def _former_fingerprints(chunks: Iterable[bytes]) -> Iterator[str]:
    """Stored documents may go by the whole list's fingerprint and their number in it."""
    digest = hashlib.sha256()
    for chunk in chunks:
        digest.update(chunk)
    return (hashlib.sha256(f"{digest.hexdigest()} {number}".encode()).hexdigest() for number in count(1))


def _outer_elements(text: Iterator[str]) -> Iterator[tuple[int, Element]]:
    """The elements that could be entries, each with its depth, as they end."""
    depth, known_at = -1, None
    for event, element in stream_xml(text):
        if event == "start":
            depth += 1
            if known_at is None and depth and (depth > _DEEPEST_ENTRY or is_known(element)):
                known_at = depth
            continue
        if known_at is None and depth:
            yield depth, element
        elif known_at == depth:
            known_at = None
        depth -= 1


def _xml_shape(text: Iterable[str]) -> tuple[int, str] | None:
    """The depth and name of the entries: siblings that are both decisions, or one and its namesake."""
    decisions: dict[Element | None, set[str]] = {}
    others: dict[Element | None, set[str]] = {}
    try:
        for depth, element in _outer_elements(_bounded(text)):
            name, parent, whole = name_of(element), element.getparent(), is_whole(element)
            before = decisions.setdefault(parent, set())
            if name in before or (whole and (before or name in others.get(parent, ()))):
                return depth, name
            (before if whole else others.setdefault(parent, set())).add(name)
    except (Refusal, UnicodeDecodeError):
        pass  # the file's reader names the fault
    return None


def _bounded(text: Iterable[str]) -> Iterator[str]:
    size = 0
    for piece in text:
        limits.check_size(size := size + len(piece), limits.MARKUP_BYTES)
        yield piece


def _xml_entries(
    text: Iterable[str], depth: int, name: str, fingerprints: Iterator[str]
) -> Iterator[ListEntry]:
    pending = 0

    def measured() -> Iterator[str]:
        nonlocal pending
        for piece in text:
            limits.check_size(pending := pending + len(piece), limits.MARKUP_BYTES)
            yield piece

    for at, element in _outer_elements(measured()):
        if at > depth or not (decisions := _decisions_in(element, name)):
            continue
        spell_out_entities(element)
        for decision in decisions:
            data = etree.tostring(decision, encoding="UTF-8", xml_declaration=True, with_tail=False)
            former = next(fingerprints) if is_whole(decision) else ""
            yield ListEntry(data, docket_in(decision)[:_LONGEST_LABEL], former)
        pending = 0
        element.clear()
        if (before := element.getprevious()) is not None and not len(before):
            next(element.iterancestors()).remove(before)


def _decisions_in(element: Element, name: str) -> list[Element]:
    """An entry may turn out to be a group, such as a year's decisions. A faulty one must fail, not vanish."""
    tags = {child.tag for child in element if not is_known(child) and is_whole(child)}
    if len(inner := [child for child in element if child.tag in tags]) > 1:
        return inner
    return [element] if name_of(element) == name or is_whole(element) or docket_in(element) else []


def _has_two(values: Iterator[Any]) -> bool:
    try:
        return len(list(islice(values, 2))) == 2
    except (Refusal, UnicodeDecodeError):
        return False  # the file's reader names the fault


def _json_values(text: Iterator[str]) -> Iterator[Any]:
    decoder, buffer = json.JSONDecoder(strict=False), next(text, "")
    opening = _JSON_OPENING.match(buffer)
    at, is_open, number = opening.end() if opening else 0, bool(opening and opening.lastgroup), 1
    for more in chain(text, [""]):
        while (at := _BETWEEN_VALUES.match(buffer, at).end()) < len(buffer):  # type: ignore[union-attr]
            if buffer[at] in "[]":  # lists may follow each other
                at, is_open = at + 1, buffer[at] == "["
                if opening and opening["page"] and not is_open:
                    return
                continue
            try:
                value, at = decoder.raw_decode(buffer, at)
            except (ValueError, RecursionError):
                break  # perhaps its end is yet to come
            number += 1
            yield value
        # Reading as much again keeps the repeated tries at one long value linear.
        ahead = islice(text, (len(buffer) - at) // (len(more) + 1))
        buffer, at = "".join([buffer[at:], more, *ahead]), 0
        limits.check_size(len(buffer), limits.MARKUP_BYTES)
    if buffer or is_open:
        raise Refusal(Message("This JSON is damaged or cut off at entry %(number)s.", {"number": number}))


def _json_label(value: Any) -> str:
    names = (value.get(key) for key in ("docket", "file_number", "id")) if isinstance(value, dict) else ()
    return one_line(str(next(filter(None, names), "")))[:_LONGEST_LABEL]
