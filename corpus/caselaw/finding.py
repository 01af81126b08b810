"""Finds the decisions that a text cites. What identifies one is quick to find; the rest is read around it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from corpus.caselaw import grammar
from corpus.caselaw.citation import CaseCitation, CaseReference
from corpus.caselaw.parts import read_head, tidy
from corpus.text.courts import court_of_docket, court_of_ecli
from corpus.text.dockets import dockets_in

LONGEST_HEAD = 190  # characters
LONGEST_JOURNAL = 24
SAME_PLACE_WITHIN = 1500  # characters; "ebenda" further from the last citation means something else
LOOK_BACK = 200  # citations, among which a short form looks for its full one

_PAGE = re.compile(r",(?<=[\dI],) ?(?:S\.? ?|I{1,2} ?- ?)?\d")
_JOURNAL = re.compile(rf"(?<![\w/-])(?={grammar.IN_JOURNAL})")
_KEYWORD = re.compile(
    r"SozR|Buchholz|BGHR|AP |EzA|LM |ECLI|EU ?: ?[CT]|aaO|a\. ?a\. ?O|ebenda|ebd\.|(?:Nr\.|-) \d{4,5}/\d\d\b"
)
_SAME_PLACE = re.compile(grammar.SAME_PLACE)
_APPLICATION = re.compile(r"(?:Nr\.|-) (\d+/\d\d)")  # to the European Court of Human Rights
_MARGIN = re.compile(r"Rn\.? ?(\d+(?: ff?\.)?)")
_PARTICIPLE = re.compile(r"ge\w+(?:t|en)$|^(?:ver|be|ent|er)\w+(?:t|en)$")
_OTHER_SPACE = re.compile(r"[\n\xa0\u202f\u2009]")


def find_cases(text: str, own_court: str = "") -> list[CaseCitation]:
    """In the order of the text. `own_court` is the one that "Senat" means."""
    text, found = _OTHER_SPACE.sub(" ", text), list[CaseCitation]()
    for anchor in sorted(_anchors(text)):
        if (not found or anchor >= found[-1].end) and (citation := _read(text, anchor, found, own_court)):
            found.append(citation)
            while further := _next_volume(text, found[-1]):
                found.append(further)
    references, positions = _merged(found)  # a second citation often gives only the reporter
    return [
        citation._replace(reference=citation.reference.completed_by(references[at]))
        for citation, at in zip(found, positions, strict=True)
    ]


def distinct(citations: Sequence[CaseCitation]) -> list[CaseReference]:
    """Each decision once, in the order of its first citation, with all that its citations say of it."""
    return [reference for reference, _ in by_decision(citations)]


def by_decision(citations: Sequence[CaseCitation]) -> list[tuple[CaseReference, list[CaseCitation]]]:
    """As `distinct`, each with its citations."""
    references, positions = _merged(citations)
    groups = [(reference, list[CaseCitation]()) for reference in references]
    for citation, at in zip(citations, positions, strict=True):
        groups[at][1].append(citation)
    return [group for group in groups if group[0].keys]


def _merged(citations: Sequence[CaseCitation]) -> tuple[list[CaseReference], list[int]]:
    """The decisions, and for each citation the position of its own."""
    references: list[CaseReference] = []
    by_key: dict[str, int] = {}
    positions = []
    for _, _, reference, _ in citations:
        keys = reference.keys
        known = (by_key[key] for key in sorted(keys) if key in by_key)
        at = next((at for at in known if not reference.contradicts(references[at])), len(references))
        if at < len(references):
            references[at] = references[at].completed_by(reference)
        else:
            references.append(reference)
        by_key.update(dict.fromkeys(keys, at))
        positions.append(at)
    return references, positions


def _anchors(text: str) -> Iterator[int]:
    yield from (at for at, _ in dockets_in(text))
    yield from (keyword.start() for keyword in _KEYWORD.finditer(text))
    for page in _PAGE.finditer(text):
        if journal := _JOURNAL.search(text, max(page.start() - LONGEST_JOURNAL, 0), page.end() + 1):
            yield journal.start()


def _read(text: str, anchor: int, before: list[CaseCitation], own_court: str) -> CaseCitation | None:
    last = before[-1] if before else None
    start, head = read_head(text, max(anchor - LONGEST_HEAD, last.end if last else 0), anchor, own_court)
    is_listed = bool(last and grammar.LIST_GOES_ON.fullmatch(text, last.end, start))
    opens_list = bool(grammar.LIST_BEGINS.search(text, max(start - 20, 0), start))
    rest = anchor
    if application := _APPLICATION.match(text, anchor):
        if (head.court or (is_listed and last and last.reference.court)) != "EGMR":
            return None
        head, rest = replace(head, docket=application[1]), application.end()
    citation = _with_sequel(text, CaseCitation(start, rest, head))
    reference = citation.reference
    if citation.end == anchor:
        return None
    implied = _implied_court(reference)
    if is_listed and last:
        decision_type = reference.decision_type or last.reference.decision_type * bool(reference.date)
        court = reference.court or implied or last.reference.court
        reference = replace(reference, court=court, decision_type=decision_type)
    if _SAME_PLACE.match(text, anchor):
        is_near = last and start - last.end < SAME_PLACE_WITHIN
        if start == anchor and not (is_listed or (opens_list and is_near)):
            return None  # as in "Fischer, aaO"
        reference = _antecedent(head, reference, before)
    elif start == anchor and not (is_listed or reference.docket or reference.ecli or _is_official(reference)):
        return None  # a journal prints essays too
    # A court cites itself without its name.
    court = reference.court or implied or (own_court if opens_list and reference.date else "")
    return citation._replace(reference=replace(reference, court=court))


def _with_sequel(text: str, citation: CaseCitation) -> CaseCitation:
    """Takes in docket numbers, reporters and pinpoints for as long as they follow each other."""
    start, end, reference, margin_number = citation
    while part := grammar.SEQUEL.match(text, end):
        if part["docket"]:
            if reference.reporters and reference.docket:
                break
            joined = ", ".join(filter(None, [reference.docket, tidy(part["docket"])]))
            reference = replace(reference, docket=joined)
        elif part["ecli"]:
            reference = replace(reference, ecli="ECLI:" + part["ecli"].replace(" ", "").removeprefix("ECLI:"))
        elif part["reporter"]:
            reference = replace(reference, reporters=(*reference.reporters, tidy(part["reporter"])))
        bracketed = _MARGIN.search(part["bracketed"] or "")
        margin_number = margin_number or part["margin"] or (bracketed[1] if bracketed else "")
        end = _closed(text, start, part.end())
    if end > citation.end and (name := grammar.NAME.match(text, end)) and not _is_an_aside(name["name"]):
        end, reference = name.end(), replace(reference, name=name["name"])
    elif end > citation.end and reference.docket and (dash := grammar.CLOSING_DASH.match(text, end)):
        end = dash.end()
    return CaseCitation(start, _closed(text, start, end), reference, margin_number)


def _closed(text: str, start: int, end: int) -> int:
    """The end, or that of a bracket right behind it which was opened within the citation."""
    closing = grammar.CLOSING.match(text, end)
    written = text[start:end]
    is_open = written.count("(") + written.count("[") > written.count(")") + written.count("]")
    return closing.end() if closing and is_open else end


def _is_an_aside(name: str) -> bool:
    """As in "… - 1 Ca 3/15 - aufgehoben". A trade mark may be in small letters too."""
    return name[0].islower() and (name.count(" ") > 1 or bool(_PARTICIPLE.search(name)))


def _next_volume(text: str, last: CaseCitation) -> CaseCitation | None:
    volume = grammar.NEXT_VOLUME.match(text, last.end)
    if not (volume and last.reference.reporters):
        return None
    journal = re.sub(r" ?\d.*", "", last.reference.reporters[-1])
    reference = CaseReference(last.reference.court, reporters=(f"{journal} {volume[1]}",))
    return _with_sequel(text, CaseCitation(volume.start(1), volume.end(), reference))


def _antecedent(head: CaseReference, short: CaseReference, before: list[CaseCitation]) -> CaseReference:
    """What "aaO" stands for: the last citation that agrees with all that the short form says."""
    for _, _, earlier, _ in reversed(before[-LOOK_BACK:]):
        if not head.contradicts(earlier) and short.name in ("", earlier.name):
            return earlier.completed_by(short)
    return short


def _journal_of(reporter: str) -> str:
    return reporter.partition(" ")[0].rstrip(".")


def _is_official(reference: CaseReference) -> bool:
    """Whether it stands in a reporter that prints only decisions."""
    return any(_journal_of(reporter) in grammar.COURT_OF_REPORTER for reporter in reference.reporters)


def _implied_court(reference: CaseReference) -> str:
    by_reporter = (grammar.COURT_OF_REPORTER.get(_journal_of(each), "") for each in reference.reporters)
    return (
        court_of_ecli(reference.ecli)
        or court_of_docket(reference.docket)
        or next(filter(None, by_reporter), "")
    )
