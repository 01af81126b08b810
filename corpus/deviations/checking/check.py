"""Checks one document against the standard text, without mining anew."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

from corpus.deviations.checking.alignment import ENOUGH, Aligned, align, likeness
from corpus.deviations.checking.canon import Canon, Documents, Model, without
from corpus.deviations.checking.findings import Deviation, Judgement, Reason
from corpus.deviations.checking.order import OrderCheck, deviation_at
from corpus.deviations.checking.wording import Comparison, Precedents
from corpus.passages.mining.sequences import sequences
from corpus.reading.document import Body

# What a sentence's rank is multiplied by, for none, one and two neighbours from the same passage.
IN_CONTEXT = (0.6, 0.9, 1.0)


class Match(NamedTuple):
    start: int
    end: int
    sentence: int


@dataclass(frozen=True)
class Checked:
    paths: list[list[Match]]  # the standard sentences of each section that has any
    deviations: list[Deviation]  # in the order of the text

    @property
    def covered(self) -> int:
        """How many characters are standard text."""
        return sum(match.end - match.start for path in self.paths for match in path)


class Checker:
    def __init__(self, canon: Canon) -> None:
        self.canon = canon
        self._precedents: dict[int, Precedents] = {}

    def check(self, body: Body, own: Documents = frozenset()) -> Checked:
        """`own` names the document among the mined ones, so that it cannot vouch for itself."""
        rows = [align(sequence, self.canon, own) for sequence in sequences(body)]
        order = OrderCheck(self.canon, own, [aligned for row in rows for aligned in row], not body.headings)
        found: dict[tuple[int, str, str], Deviation] = {}
        within = [each for row in rows for each in (*self._changed(row, own), *order.deviations(row))]
        for deviation in (*within, *order.whole_sections(rows)):
            place = (deviation.start, deviation.kind, deviation.standard * (deviation.kind == "missing"))
            if deviation.sentence in self.canon.hidden:
                continue
            if place not in found or deviation.score > found[place].score:
                found[place] = deviation
        paths = [
            [Match(*a.sentence[1:3], a.id) for a in row if a.id and a.id not in self.canon.hidden]
            for row in rows
        ]
        return Checked([path for path in paths if path], [found[place] for place in sorted(found)])

    def _changed(self, row: Sequence[Aligned], own: Documents) -> Iterator[Deviation]:
        for place, aligned in enumerate(row):
            if aligned.model is None:
                continue
            if aligned.sentence.text == aligned.model.form.text == self.canon.reference(aligned.id).text:
                continue
            next_door = [other for other in row[max(0, place - 1) : place + 2] if other is not aligned]
            deviation = self._compare(aligned, aligned.model, next_door, own)
            if deviation.reason == Reason.REWORDED and (nearer := _nearer_form(aligned, aligned.model, own)):
                deviation = max(
                    deviation, self._compare(aligned, nearer, next_door, own), key=lambda d: d.score
                )
            if deviation.text != deviation.standard:
                yield deviation

    def _compare(self, aligned: Aligned, model: Model, next_door: list[Aligned], own: Documents) -> Deviation:
        if id(model.form) not in self._precedents:
            self._precedents[id(model.form)] = Precedents(model)
        comparison = Comparison(aligned, self._precedents[id(model.form)], own, self.canon.support)
        linked = self.canon.after.get(aligned.id, set()) | self.canon.before.get(aligned.id, set())
        absent = [self.canon.reference(id).keys for id in linked - {other.id for other in next_door}]
        return self._deviation(
            aligned, model, comparison.judgements([other.keys for other in next_door], absent)
        )

    def _deviation(self, aligned: Aligned, model: Model, judgements: list[Judgement]) -> Deviation:
        """What is material is shown against the nearest established form, the rest against the reference."""
        weight = 1 if model.is_prescribed else IN_CONTEXT[aligned.neighbours]
        judgements = [judgement._replace(score=judgement.score * weight) for judgement in judgements]
        reference = self.canon.reference(aligned.id)
        if (
            any(judgement.score for judgement in judgements)
            or likeness(model.form.keys, reference.keys) < ENOUGH
        ):
            reference = model.form
        elif model.form.keys != reference.keys:
            judgements.append(Judgement(Reason.VARIANT))
        order = list(Reason)
        judgements.sort(key=lambda judgement: (-judgement.score, order.index(judgement.reason)))
        return deviation_at(
            aligned, "changed", reference.text, aligned.id, judgements or [Judgement(Reason.SPELLING)]
        )


def _nearer_form(aligned: Aligned, model: Model, own: Documents) -> Model | None:
    """A rarer form, against which a sentence that seemed reworded all over shows one pointed change."""
    forms = takewhile(lambda form: len(form.documents) > 1, model.sentence.forms)
    shared = (form for form in forms if without(form.documents, own) > 1)
    nearest = max(shared, key=lambda form: likeness(aligned.keys, form.keys), default=model.form)
    return None if nearest is model.form else Model(model.sentence, nearest)
