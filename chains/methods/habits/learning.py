"""Finds habits where a house's chains differ from the suggestions in the same way, time after time."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from chains.methods.habits.following import Norms, holds, is_above, is_too_fine, touches
from chains.methods.habits.habit import DEPTHS, NO_NORM, Habit, Rule, Status
from corpus.norms.norm import SECTION, SUBSECTION, Norm

MIN_CORRECTIONS = 5
MIN_GENERAL_CORRECTIONS = 10  # for a habit that concerns every norm
MIN_SHARE = 0.8  # of the cases, so that a habit of five corrections outlasts one exception
WINDOW = 20  # the latest cases of a rule; older ones no longer count
ENDING_RUN = 3  # contrary cases in a row end a habit, however well it stood
MAX_NORMS = 30  # a longer chain is a list of all that was cited, and pairs of its norms would be countless


@dataclass(frozen=True)
class Observation:
    """What a method suggested for a decision, before any habit, and the chain that the house gave it."""

    field: str
    suggested: Norms
    chain: Norms
    key: int = 0
    rank: int = 0  # a chain of higher rank counts as the later one, whenever it came

    @cached_property
    def sections(self) -> frozenset[Norm]:
        return frozenset(norm.at(SECTION) for norm in (*self.suggested, *self.chain) if norm.section)

    @cached_property
    def corrections(self) -> frozenset[Rule]:
        """The rules that would have saved an edit here."""
        if not self.suggested or len(self.chain) > MAX_NORMS:
            return frozenset()
        return frozenset(rule for rule in self._conceivable() if self.supports(rule))

    def supports(self, rule: Rule) -> bool | None:
        """True if the house made the rule's correction, False if its chain breaks the rule, else None."""
        suggested, chain = self.suggested, self.chain
        if rule.kind == "never":
            if holds(chain, rule.norm):
                return False
            return (holds(suggested, rule.norm) and not touches(chain, rule.norm)) or None
        if rule.kind == "beside":
            # Where the method missed the anchor too, the rule would have saved nothing.
            is_lacking = holds(suggested, rule.anchor) and not touches(suggested, rule.norm)
            if not holds(chain, rule.anchor):
                return None
            return touches(chain, rule.norm) and (is_lacking or None)
        if rule.kind == "fine":
            if any(is_above(norm, rule.norm) for norm in suggested) and holds(chain, rule.norm.at(SECTION)):
                return holds(chain, rule.norm)
            return False if any(is_above(norm, rule.norm) for norm in chain) else None
        if any(is_too_fine(norm, rule) for norm in chain):
            return False
        depth = DEPTHS.get(rule.kind, rule.norm.depth)
        return any(is_too_fine(norm, rule) and holds(chain, norm.at(depth)) for norm in suggested) or None

    def _conceivable(self) -> Iterator[Rule]:
        suggested, chain = (
            [norm for norm in norms if norm.section] for norms in (self.suggested, self.chain)
        )
        yield from map(Rule, DEPTHS)
        for norm in suggested:
            for level in {norm.at(SECTION), norm.at(SUBSECTION)}:
                yield from (Rule("never", level), Rule("coarse", level))
        for norm in chain:
            if norm.depth > SECTION:
                yield Rule("fine", norm.at(norm.depth))
            if not touches(suggested, norm.at(SECTION)):
                anchors = {other.at(SECTION) for other in chain} - {norm.at(SECTION)}
                for level in {norm.at(SECTION), norm.at(norm.depth)}:
                    yield from (Rule("beside", level, anchor) for anchor in anchors)


class Observations:
    """A house's chains, indexed by the sections that they concern."""

    def __init__(self, oldest_first: Sequence[Observation]) -> None:
        self.latest_first = sorted(oldest_first, key=lambda each: each.rank)[::-1]
        self._by_section: dict[Norm, list[Observation]] = defaultdict(list)
        for observation in self.latest_first:
            for section in observation.sections:
                self._by_section[section].append(observation)

    def repeated(self) -> dict[Rule, set[str]]:
        """The rules whose correction was made often enough, each with the fields in which it was."""
        fields = defaultdict(list)
        for observation in self.latest_first:
            for rule in observation.corrections:
                fields[rule].append(observation.field)
        return {rule: set(made) - {""} for rule, made in fields.items() if len(made) >= MIN_CORRECTIONS}

    def cases(self, rule: Rule) -> list[tuple[Observation, bool]]:
        """The latest that speak for or against the rule, the latest first."""
        section = (rule.anchor if rule.kind == "beside" else rule.norm).at(SECTION)
        concerned = self.latest_first if rule.kind in DEPTHS else self._by_section.get(section, [])
        supported = ((each, each.supports(rule)) for each in concerned if rule.applies_in(each.field))
        return list(
            islice(
                ((each, is_correction) for each, is_correction in supported if is_correction is not None),
                WINDOW,
            )
        )


def learn(oldest_first: Sequence[Observation], decided: Mapping[Rule, Status] | None = None) -> list[Habit]:
    """The habits in force. What editors `decided` about a rule stands, whatever the chains say."""
    return [habit for habit in survey(oldest_first, decided or {}) if habit.status != "ended"]


def survey(oldest_first: Sequence[Observation], decided: Mapping[Rule, Status]) -> list[Habit]:
    """Every habit with its evidence, also those that an editor ended."""
    observations = Observations(oldest_first)
    stated = [_habit(rule, observations.cases(rule), status) for rule, status in decided.items()]
    found = [
        pair
        for rule, fields in observations.repeated().items()
        for pair in _in_its_fields(rule, fields, observations)
    ]
    learned = [
        habit
        for habit in _distinct(found, observations)
        if not any(_overrides(other, habit.rule) for other in stated)
    ]
    return sorted([*stated, *learned], key=lambda habit: habit.rule.sort_key())


Found = tuple[Rule, list[tuple[Observation, bool]]]


def _in_its_fields(rule: Rule, fields: set[str], observations: Observations) -> list[Found]:
    """For all fields if the corrections come from several and none objects; else field by field."""
    everywhere = observations.cases(rule)
    if cases := _convincing(rule, everywhere):
        supporting = {each.field for each, is_correction in cases if is_correction}
        objecting = {each.field for each, _ in everywhere} - {each.field for each, yes in everywhere if yes}
        if supporting == {""} or (len(supporting - {""}) > 1 and not objecting):
            return [(rule, cases)]
    narrowed = (replace(rule, field=field) for field in sorted(fields))
    return [(each, cases) for each in narrowed if (cases := _convincing(each, observations.cases(each)))]


def _convincing(rule: Rule, cases: list[tuple[Observation, bool]]) -> list[tuple[Observation, bool]]:
    """The latest cases that bear the rule out: all, those of the higher ranks, or those since a run of it.

    So a house can change its ways, and neither older chains nor an archive stand in the way.
    """
    supported = [is_correction for _, is_correction in cases]
    least = MIN_GENERAL_CORRECTIONS if rule.kind in DEPTHS else MIN_CORRECTIONS
    if any(supported[:ENDING_RUN]):
        for length in range(len(cases), least - 1, -1):
            is_whole = length == len(cases) or cases[length][0].rank < cases[length - 1][0].rank
            is_start = is_whole or all(supported[length - least : length])
            if is_start and sum(supported[:length]) >= max(least, MIN_SHARE * length):
                return cases[:length]
    return []


def _distinct(found: list[Found], observations: Observations) -> list[Habit]:
    """Less those whose corrections a better habit explains: a norm is added beside one §, not beside all."""
    kept: list[Habit] = []
    explained: dict[tuple[str, Norm], set[int]] = defaultdict(set)
    for rule, cases in sorted(found, key=lambda pair: _precedence(pair[0], observations)):
        corrections = {id(each) for each, is_correction in cases if is_correction}
        same = explained[rule.kind, rule.norm.at(SECTION)]
        depth = DEPTHS.get(rule.kind, rule.norm.depth if rule.kind == "coarse" else 0)
        general = (explained[kind, NO_NORM] for kind, limit in DEPTHS.items() if limit <= depth)
        if len(corrections.difference(same, *general)) >= MIN_CORRECTIONS:
            kept.append(_habit(rule, cases, "learned"))
            same |= corrections
    return kept


def _precedence(rule: Rule, observations: Observations) -> tuple[object, ...]:
    """The best supported first; then the widest, or of norms to name the most exact."""
    cases = observations.cases(rule)
    support = sum(1 if is_correction else -1 for _, is_correction in cases)
    depth = -rule.norm.depth if rule.kind in ("beside", "fine") else DEPTHS.get(rule.kind, rule.norm.depth)
    anchored = sum(holds(each.suggested, rule.anchor) for each, _ in cases)
    return (
        rule.kind not in DEPTHS,
        -support,
        depth,
        -anchored,
        rule.anchor.law != rule.norm.law,
        rule.sort_key(),
    )


def _overrides(stated: Habit, learned: Rule) -> bool:
    """An ended habit does not come back in another guise, and no learned one undoes an editor's."""
    rule = stated.rule
    if rule.norm.at(SECTION) != learned.norm.at(SECTION) or not rule.applies_in(learned.field):
        return False
    if (rule.kind, rule.anchor) == (learned.kind, learned.anchor):
        return stated.status == "ended" or (
            rule.field in ("", learned.field) and rule.norm.covers(learned.norm)
        )
    is_opposed = {rule.kind, learned.kind} in ({"never", "beside"}, {"coarse", "fine"})
    return is_opposed and stated.status != "ended"


def _habit(rule: Rule, cases: list[tuple[Observation, bool]], status: Status) -> Habit:
    supporting, contrary = (
        tuple(each.key for each, is_correction in cases if is_correction is side) for side in (True, False)
    )
    return Habit(rule, supporting, contrary, status)
