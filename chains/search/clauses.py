"""Reads what was typed into the search box: norms, words, cited decisions, and the operators. No Django."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from chains.search.cited_decisions import CitedDecision, around_decisions
from chains.search.keys import with_ranges
from chains.search.words import PHRASE, Term, terms_in
from corpus.norms.norm import Norm
from corpus.norms.query import query_parts
from corpus.text.courts import COURT
from corpus.text.messages import Message, Refusal

Sought = Norm | Term | CitedDecision

AND, OR, NOT = "and", "or", "not"
_OPERATORS = {"und": AND, "oder": OR, "und/oder": OR, "OR": OR, "nicht": NOT}  # but "Oder" is the river
_SHOUTED = re.compile(rf"{PHRASE}|(?<!\S)(?P<word>UND|ODER)(?!\S)")
# These are never words, and must not be taken for the law of a § that follows.
_SURE_OPERATOR = re.compile(
    rf"{PHRASE}|(?<!\S)(?:(?P<{NOT}>-(?=[^\W\d]|[§\"„»])|(?:NICHT|NOT|aber nicht)(?= ))"
    rf"|(?P<{OR}>OR(?= §| Art\b))|(?P<{AND}>AND(?= )))"
)
_ANY_OF = re.compile(r"\b(?:oder|bis)\b|\d[a-z]? ?[-–] ?\d")


class Clause(NamedTuple):
    """A document must have one of the alternatives, or none of them."""

    alternatives: tuple[Sought, ...]
    is_excluded: bool = False

    @property
    def norms(self) -> list[Norm]:
        return [sought for sought in self.alternatives if isinstance(sought, Norm)]

    @property
    def terms(self) -> list[Term]:
        return [sought for sought in self.alternatives if isinstance(sought, Term)]

    @property
    def gist_terms(self) -> list[Term]:
        """What a title, a docket number or a snippet may show of it."""
        return [*self.terms, *(decision.docket_term for decision in self.decisions)]

    @property
    def decisions(self) -> list[CitedDecision]:
        return [sought for sought in self.alternatives if isinstance(sought, CitedDecision)]


class _Operand(NamedTuple):
    sought: tuple[Sought, ...]  # several for "§§ 280, 281 BGB"
    is_choice: bool = False  # "§ 280 oder § 281 BGB", or a range
    operator: str = ""  # what it means where it can be an operator

    @property
    def is_words(self) -> bool:
        return all(isinstance(each, Term) for each in self.sought)


def clauses_in(typed: str, is_stored: Callable[[str], bool] = lambda _: False) -> tuple[Clause, ...]:
    """ "oder" binds closer than the space: "Miete Kaution oder Bürgschaft" needs "Miete" in any case."""
    operands = list(_operands(typed, is_stored))
    groups: list[tuple[list[_Operand], bool]] = []
    waiting: set[str] = set()
    for at, operand in enumerate(operands):
        if _is_operator(operands, at):
            waiting.add(operand.operator)
            continue
        if waiting >= {OR, NOT}:
            raise Refusal(Message("“oder nicht” cannot be searched. Put a phrase in quotation marks."))
        if OR in waiting and groups:
            groups[-1][0].append(operand)
        else:
            groups.append(([operand], NOT in waiting))
        waiting.clear()
    return tuple(dict.fromkeys(clause for group in groups for clause in _clauses(*group)))


def _is_operator(operands: list[_Operand], at: int) -> bool:
    """With nothing to join, it is a word. So is the "nicht" that opens "nicht geringe Menge"."""
    operand = operands[at]
    if not operand.sought:
        return True
    if not operand.operator or all(later.operator for later in operands[at + 1 :]):
        return False
    return at > 0 or (operand.operator == NOT and not operands[1].is_words)


def _clauses(group: list[_Operand], is_excluded: bool) -> list[Clause]:
    sought = tuple(dict.fromkeys(each for operand in group for each in operand.sought))
    if is_excluded or len(group) > 1 or group[0].is_choice:
        return [Clause(sought, is_excluded)]
    return [Clause((each,)) for each in sought]


def _operands(typed: str, is_stored: Callable[[str], bool]) -> Iterator[_Operand]:
    for stretch in around_decisions(typed):
        if isinstance(stretch, CitedDecision):
            yield _Operand((stretch,))
            continue
        text, done = _SHOUTED.sub(lambda match: match[0].lower() if match["word"] else match[0], stretch), 0
        for match in _SURE_OPERATOR.finditer(text):
            if match.lastgroup:
                yield from _norms_and_words(text[done : match.start()], is_stored)
                yield _Operand((), operator=match.lastgroup)
                done = match.end()
        yield from _norms_and_words(text[done:], is_stored)


def _norms_and_words(text: str, is_stored: Callable[[str], bool]) -> Iterator[_Operand]:
    for written, norms in query_parts(text, is_stored):
        if norms and not _is_court(written, text):
            yield _Operand(with_ranges(norms, written), bool(_ANY_OF.search(written)))
        elif terms := terms_in(written):
            yield _Operand(terms, operator=_OPERATORS.get(written, ""))


def _is_court(written: str, typed: str) -> bool:
    """ "SG" alone is the Soldatengesetz, but not in "SG München"."""
    return bool(
        re.fullmatch(COURT, written) and re.search(rf"\b{re.escape(written)} [A-ZÄÖÜ][a-zäöü]", typed)
    )
