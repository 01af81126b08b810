"""Checks one document against all that a collection holds as standard."""

from bisect import bisect_right
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from corpus.deviations.checking.contracts import ContractCheck
from corpus.deviations.checking.decisions import Formulae
from corpus.deviations.checking.evidence import Documents, others
from corpus.deviations.checking.findings import Deviation, Reason, ranked, wording_of
from corpus.deviations.checking.house import HouseRule
from corpus.deviations.checking.outline import DraftClause, outline
from corpus.deviations.checking.results import Checked, Match, Summary
from corpus.deviations.checking.sketches import cosine
from corpus.deviations.checking.standard import Family
from corpus.reading.document import Body, Kind

BELONGS = 0.5  # the cosine between a contract's terms and those of its family or template
CONTAINED = 0.8
RECOGNISED = 0.3  # the share of a text that a family must account for, where the cosine is lower
CANDIDATES = 4  # families that such a text is tried with
SMALLEST_FAMILY = 2  # documents, apart from the one that is checked


class _Fit(NamedTuple):
    cosine: float
    contained: float  # the share of the family's terms that the text has
    family: Family


@dataclass(frozen=True)
class HiddenText:
    """The mined sentences of hidden passages. One may stand in a passage that is shown, too."""

    sentences: Container[int] = ()
    shown_links: Container[tuple[int, int]] = ()

    def __bool__(self) -> bool:
        return bool(self.sentences)

    def covers(self, before: int, sentence: int, after: int) -> bool:
        is_shown = (before, sentence) in self.shown_links or (sentence, after) in self.shown_links
        return sentence in self.sentences and not is_shown


@dataclass(frozen=True)
class StandardText:
    families: Sequence[Family] = ()
    templates: Sequence[Family] = ()
    house_clauses: Sequence[HouseRule] = ()
    formulae: Formulae = field(default_factory=lambda: Formulae([]))
    hidden: HiddenText = field(default_factory=HiddenText)

    def check(self, body: Body, kind: Kind, own: Documents = frozenset()) -> Checked:
        """`own` names the document among the mined ones, so that it cannot vouch for itself."""
        clauses = outline(body) if kind == "contract" or self.house_clauses else []
        signed = self._family(body, clauses, own) if kind == "contract" else None
        contract = (self._template(body, clauses) if kind == "contract" else None) or signed
        standard = {pair.sentence.start for pair in contract.alignment.pairs} if contract else set()
        prescribed: list[Checked] = []
        reserved: set[int] = set()
        for rule in self.house_clauses:
            found = rule.find(clauses)
            if extent := rule.extent(body.text, clauses, found, standard) if kind == "contract" else found:
                prescribed.append(rule.check(body.text, extent))
                reserved.update(sentence.start for sentence in extent)
        if contract:
            checked = contract.run(reserved)
        else:
            checked = self.formulae.check(body, own) if kind == "decision" else Checked()
            checked = replace(checked, deviations=[d for d in checked.deviations if d.start not in reserved])
        if signed and contract is not signed:
            checked = _with_ranges(checked, signed.run(reserved))
        elif self.hidden:
            checked = _without(self.hidden, checked)
        return _with_house_clauses(checked, prescribed, reserved) if prescribed else checked

    def _template(self, body: Body, clauses: Sequence[DraftClause]) -> ContractCheck | None:
        return _fitting(body, clauses, _by_fit(self.templates, clauses), frozenset())

    def _family(self, body: Body, clauses: Sequence[DraftClause], own: Documents) -> ContractCheck | None:
        families = (family for family in self.families if others(family.documents, own) >= SMALLEST_FAMILY)
        fits = _by_fit(families, clauses)[:CANDIDATES]
        if len(clauses) > 1 and (fitting := _fitting(body, clauses, fits, own)):
            return fitting
        tried = (ContractCheck(body.text, clauses, fit.family, own) for fit in fits)
        best = max(tried, key=_support, default=None)
        paired = sum(len(pair.sentence.text) for pair in best.alignment.pairs) if best else 0
        return best if paired >= RECOGNISED * len(body.text) else None


def compare(draft: Body, template: Family) -> Checked:
    """With this template, however little the two have in common."""
    return ContractCheck(draft.text, outline(draft), template, frozenset()).run()


def _by_fit(families: Iterable[Family], clauses: Sequence[DraftClause]) -> list[_Fit]:
    words = set().union(*(clause.terms for clause in clauses))
    fits = (
        _Fit(
            cosine(words, family.terms, family.length),
            sum(family.terms[term] ** 2 for term in family.terms.keys() & words) / (family.length**2 or 1),
            family,
        )
        for family in families
    )
    return sorted(fits, key=lambda fit: -fit.cosine)


def _fitting(
    body: Body, clauses: Sequence[DraftClause], fits: Sequence[_Fit], own: Documents
) -> ContractCheck | None:
    """The one that it resembles as a whole, or else one that stands in it beside long annexes."""
    if fits and fits[0].cosine >= BELONGS:
        return ContractCheck(body.text, clauses, fits[0].family, own)
    tried = (ContractCheck(body.text, clauses, fit.family, own) for fit in fits if fit.contained >= CONTAINED)
    return next((check for check in tried if 2 * check.usual_found > len(check.usual)), None)


def _support(check: ContractCheck) -> tuple[int, int]:
    """How much of the text is the family's, and how many of its documents have those very words."""
    pairs = check.alignment.pairs
    holders = sum(len(reference.wordings.get(sentence.text, ())) for sentence, reference in pairs)
    return sum(len(pair.sentence.text) for pair in pairs), holders


def _with_ranges(checked: Checked, signed: Checked) -> Checked:
    """What fills a template's blank can be judged only by the signed contracts."""
    values = (Reason.RANGE, Reason.DEADLINE, Reason.NUMBER)
    unusual = {found.start: found for found in signed.deviations if found.reason in values}

    def judged(found: Deviation) -> Deviation:
        other = unusual.get(found.start)
        fills_a_blank = any(j.reason == Reason.SLOT for j in found.ratings)
        if not (other and fills_a_blank and other.end == found.end):
            return found
        ratings = tuple(rating for rating in other.ratings if rating.reason in values)
        if found.is_material:  # accepting its other change must not accept the value
            known = {rating.place for rating in found.ratings}
            ratings = ranked([*found.ratings, *(rating for rating in ratings if rating.place not in known)])
            wording = wording_of(found.kind, found.text, found.standard, ratings, "template")
            return replace(found, ratings=ratings, wording=wording)
        return replace(other, standard=found.standard, ratings=ratings, origin=found.origin)

    return replace(checked, deviations=list(map(judged, checked.deviations)))


def _without(hidden: HiddenText, checked: Checked) -> Checked:
    """A finding goes where its own sentence is hidden; an added one, where its neighbours are."""
    matches = [match for path in checked.summary.paths for match in path]
    starts = [match.start for match in matches]

    def mined(place: int) -> int:
        return matches[place].sentence if 0 <= place < len(matches) else 0

    def is_hidden(found: Deviation) -> bool:
        place = bisect_right(starts, found.start) - 1
        if found.reason == Reason.CLAUSE_ADDED:
            return False
        if found.kind == "inserted":
            return hidden.covers(mined(place - 1), mined(place), mined(place + 1))
        return hidden.covers(mined(place - (found.kind != "missing")), found.sentence, mined(place + 1))

    kept = [found for found in checked.deviations if not is_hidden(found)]
    summary = replace(checked.summary, is_partly_hidden=len(kept) < len(checked.deviations))
    return replace(checked, summary=summary, deviations=kept)


def _with_house_clauses(checked: Checked, prescribed: Sequence[Checked], reserved: Container[int]) -> Checked:
    paths: list[list[Match]] = [
        [m for m in path if m.start not in reserved] for path in checked.summary.paths
    ]
    paths += (path for each in prescribed for path in each.summary.paths)
    scope = "house clauses" if checked.summary.scope == "nothing" else checked.summary.scope
    free_text = sum(each.summary.free_text for each in (checked, *prescribed))
    summary: Summary = replace(
        checked.summary, scope=scope, paths=sorted(filter(None, paths)), free_text=free_text
    )
    breaches = [found for each in prescribed for found in each.deviations]
    lacking = {found.standard for found in breaches if found.kind == "missing"}
    others_found = [d for d in checked.deviations if d.kind != "missing" or d.standard not in lacking]
    return Checked(summary, sorted(others_found + breaches, key=lambda found: (found.start, found.end)))
